import type { ExecFileException } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { failure, foreign, type Message } from '../core/messages/message.ts';
import { plainLine } from '../core/text.ts';
import { SECOND } from '../core/time.ts';
import { orNull, statOf } from './files.ts';

const TIME_LIMIT = 10 * SECOND;
const MOST_OUTPUT_BYTES = 64 * 1024 * 1024;

/** Where Windows keeps its own programs, under System32. */
const WINDOWS_PROGRAMS = new Map([
  ['powershell', 'WindowsPowerShell\\v1.0\\powershell.exe'],
  ...['cmd', 'conhost', 'reg', 'rundll32', 'schtasks', 'taskkill'].map((name) => [name, `${name}.exe`] as const),
]);

export interface RunOptions {
  /** Its standard input, which is otherwise empty. */
  input?: string;
  /** Added to our own environment. An undefined value takes that variable away. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** Ten seconds, unless given. */
  timeLimit?: number;
  signal?: AbortSignal;
  /** An exit status besides 0 that is no failure. `ps` and `lsof` exit with 1 when they merely find nothing. */
  okStatus?: number;
  encoding?: BufferEncoding;
}

/** What `run` rejects with. `causeOf` gives the message for the user. */
export interface RunFailure extends Error {
  /** The exit status, or a system error such as `ENOENT`. Null if it was ended for taking too long. */
  code: number | string | null;
  /** What it wrote to standard error. */
  complaint: string;
}

const isProgram = (path: string): boolean =>
  statOf(path)?.isFile() === true && orNull(() => accessSync(path, constants.X_OK)) !== null;

/**
 * Looks only in the absolute folders of a PATH, so never in the current folder, which Windows would try first.
 * There a name is tried with each of `endings`.
 */
export function findProgram(name: string, path: string, endings = ['.exe', '.com']): string | null {
  const isWhole = process.platform !== 'win32' || endings.some((ending) => name.toLowerCase().endsWith(ending));
  const names = isWhole ? [name] : endings.map((ending) => name + ending);
  const folders = path.split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'));
  const candidates = folders.filter(isAbsolute).flatMap((folder) => names.map((file) => join(folder, file)));
  return candidates.find(isProgram) ?? null;
}

/** What to hand to `spawn`, for a program whose output is read as it comes. Null if Windows does not have it. */
export function programPath(program: string, path = process.env.PATH ?? ''): string | null {
  if (process.platform !== 'win32' || isAbsolute(program)) return program;
  const own = WINDOWS_PROGRAMS.get(program.replace(/\.exe$/, ''));
  return own ? join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', own) : findProgram(program, path);
}

function runFailure(program: string, error: Pick<ExecFileException, 'code' | 'killed'>, complaint: string): RunFailure {
  const message = (): Message => {
    if (error.code === 'ENOENT') return { code: 'program-missing', program };
    if (error.killed) return { code: 'program-silent', program };
    return plainLine(complaint) ? foreign(plainLine(complaint)) : { code: 'program-failed', program };
  };
  return Object.assign(failure(message()), { code: error.code ?? null, complaint });
}

/** Starts a program with no shell and no window, and gives what it printed. Rejects with a `RunFailure`. */
export async function run(program: string, args: string[], options: RunOptions = {}): Promise<string> {
  const { input, cwd, signal, okStatus, timeLimit = TIME_LIMIT, encoding = 'utf8' } = options;
  // Most commands start nothing, and so never load this.
  const { execFile } = await import('node:child_process');
  signal?.throwIfAborted();
  const file = programPath(program, options.env?.PATH);
  if (file === null) throw runFailure(program, { code: 'ENOENT' }, '');
  const env = { ...process.env, ...options.env };
  const settings = { env, cwd, signal, encoding, timeout: timeLimit, maxBuffer: MOST_OUTPUT_BYTES, windowsHide: true };
  return new Promise((resolve, reject) => {
    const child = execFile(file, args, settings, (error, stdout, stderr) => {
      if (!error || (okStatus !== undefined && error.code === okStatus)) resolve(stdout);
      else reject(runFailure(program, error, stderr));
    });
    // A program may end without reading its input.
    child.stdin?.on('error', () => {}).end(input);
  });
}

/** What a program printed, or null if it failed in any way. */
export const outputOf = (program: string, args: string[], options?: RunOptions): Promise<string | null> =>
  run(program, args, options).catch(() => null);
