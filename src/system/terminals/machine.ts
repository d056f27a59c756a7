import { readFile, readlink } from 'node:fs/promises';
import { delimiter, dirname } from 'node:path';
import type { ProcessInfo } from '../../core/processes.ts';
import { SECOND } from '../../core/time.ts';
import { processes } from '../processes/processes.ts';
import { run } from '../run.ts';
import { shellVariables } from '../shell/shell-variables.ts';

/** Long enough for the user to answer the permission dialog of macOS. */
const TIME_LIMIT = 30 * SECOND;
/** An app that the desktop started has none of these in its PATH. */
const PACKAGE_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin'];
/** In any other locale `ps` and `lsof` escape what is not ASCII. */
const UTF_8 = { LC_ALL: 'en_US.UTF-8' };

type Variables = Record<string, string | undefined>;

interface RunOptions {
  input?: string;
  env?: Variables;
  /** Looks for the program first where this process has its own, so that a client matches its server. */
  beside?: ProcessInfo;
}

/** All that finding and focusing a terminal asks of the system. One serves one request, so it may keep its answers. */
export interface Machine {
  platform: NodeJS.Platform;
  /** Whether a permission dialog is acceptable. */
  mayAsk: boolean;
  /** What the program printed. Rejects with a `RunFailure`. */
  run(program: string, args: string[], options?: RunOptions): Promise<string>;
  processes(): Promise<ProcessInfo[]>;
  process(pid: number): Promise<ProcessInfo | undefined>;
  /** Only these names are kept: the rest can hold keys. */
  variablesOf(pid: number, names: string[]): Promise<Variables>;
  cwdOf(pid: number): Promise<string | null>;
}

/** The outermost macOS bundle that a process runs from. */
export const bundleOf = ({ command }: ProcessInfo): string | null =>
  /^(\/(?:(?! \/).)*?\.app)\/Contents\//.exec(command)?.[1] ?? null;

/** `ps` puts the environment after the command, with only spaces between. */
const splitVariables = (line: string): string[] => line.trimEnd().split(/ (?=[A-Za-z_]\w*=)/);

async function folderOf(owner: ProcessInfo): Promise<string | null> {
  const bundle = bundleOf(owner);
  return bundle ? `${bundle}/Contents/MacOS` : readlink(`/proc/${owner.pid}/exe`).then(dirname, () => null);
}

/** Where the owner's own program is, then wherever the user's shell would look. */
async function pathBeside(owner: ProcessInfo): Promise<string> {
  const [folder, shell] = await Promise.all([folderOf(owner), shellVariables()]);
  return [folder, shell.PATH, process.env.PATH, ...PACKAGE_FOLDERS].filter(Boolean).join(delimiter);
}

/** With a signal, the work is the app's own idea: it ends when told to, and asks the user nothing. */
export function thisMachine(signal?: AbortSignal): Machine {
  const { platform } = process;
  let table: Promise<ProcessInfo[]> | undefined;
  const machine: Machine = {
    platform,
    mayAsk: !signal,
    async run(program, args, { input, env, beside } = {}) {
      const path = beside && { PATH: await pathBeside(beside) };
      return run(program, args, { input, env: { ...env, ...path }, signal, timeLimit: TIME_LIMIT });
    },
    processes: () => (table ??= processes.list().then((rows) => rows ?? [])),
    async process(pid) {
      const rows = await (processes.spawns ? machine.processes() : processes.list([pid]));
      return rows?.find((row) => row.pid === pid);
    },
    async variablesOf(pid, names) {
      if (platform === 'win32') return {};
      const pairs = await (platform === 'linux'
        ? readFile(`/proc/${pid}/environ`, 'utf8').then((text) => text.split('\0'))
        : machine.run('ps', ['-Eww', '-o', 'command=', '-p', String(pid)], { env: UTF_8 }).then(splitVariables)
      ).catch(() => []);
      const valueOfName = (name: string): string | undefined =>
        pairs.findLast((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
      return Object.fromEntries(names.map((name) => [name, valueOfName(name)]));
    },
    async cwdOf(pid) {
      if (platform === 'win32') return null;
      if (platform === 'linux') return readlink(`/proc/${pid}/cwd`).catch(() => null);
      const output = await machine
        .run('lsof', ['-a', '-p', String(pid), '-d', 'cwd', '-Fn'], { env: UTF_8 })
        .catch(() => '');
      return /^n(.+)$/m.exec(output)?.[1] ?? null;
    },
  };
  return machine;
}
