import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import type { Source } from '../../core/snapshot.ts';
import { fullPath } from '../../system/files.ts';
import { findProgram } from '../../system/run.ts';
import { loginEnvironment } from '../../system/shell/login-shell.ts';
import { providerOf } from '../providers/index.ts';

export interface Program {
  file: string;
  /** What goes before the CLI's own arguments. */
  args: string[];
  /** False for a batch file, whose arguments cmd.exe reads first. */
  argumentsAreSafe: boolean;
}

export interface Cli extends Program {
  env: NodeJS.ProcessEnv;
}

const WINDOWS_ENDINGS = ['.exe', '.com', '.cmd', '.bat'];
/** These say who started us. A CLI that inherited them would take itself for part of that process or pane. */
const NOT_INHERITED = /^(ELECTRON_RUN_AS_NODE|TMUX(_PANE)?)$/;
/** The last line of a shim from npm, pnpm or Yarn: a program beside it, then `%*`. */
const SHIM_TARGET = /"%(?:~dp0|dp0%)\\?([^"%]+\.(?:[cm]?js|exe))"\s+%\*\s*$/im;

async function findOn(program: string, path = ''): Promise<Program | null> {
  const file = findProgram(program, path, WINDOWS_ENDINGS);
  if (file === null) return null;
  if (!/\.(cmd|bat)$/i.test(file)) return { file, args: [], argumentsAreSafe: true };
  // Starting what the shim would start keeps cmd.exe away from the message.
  const target = SHIM_TARGET.exec(await readFile(file, 'utf8'))?.[1];
  if (target?.endsWith('.exe')) return { file: join(dirname(file), target), args: [], argumentsAreSafe: true };
  const node = target && findProgram('node', `${dirname(file)}${delimiter}${path}`);
  return target && node
    ? { file: node, args: [join(dirname(file), target)], argumentsAreSafe: true }
    : { file, args: [], argumentsAreSafe: false };
}

/** On the inherited PATH, else on the login shell's. */
export async function findCliProgram({ provider }: Source): Promise<Program | null> {
  const { program } = providerOf(provider);
  return (await findOn(program, process.env.PATH)) ?? findOn(program, (await loginEnvironment()).PATH);
}

/** With the environment that the user's own terminal would give it, and the root of that source. */
export async function findCli(source: Source): Promise<Cli | null> {
  const found = await findCliProgram(source);
  if (!found) return null;
  const provider = providerOf(source.provider);
  const own = (await provider.resume?.())?.ownVariables;
  const login = await loginEnvironment();
  // A profile may replace the PATH, and the CLI may need what lies beside it on ours.
  const folders = [login.PATH, process.env.PATH].flatMap((path) => path?.split(delimiter) ?? []).filter(Boolean);
  const inherited = { ...process.env, ...login, ...(login.PATH && { PATH: [...new Set(folders)].join(delimiter) }) };
  // A user who names even the usual folder has their sign-in stored under that name.
  const givesRoot = fullPath(provider.rootIn(inherited, homedir())) === source.root;
  const kept = Object.entries(inherited).filter(
    ([name]) => (givesRoot || name !== provider.rootVariable) && !NOT_INHERITED.test(name) && !own?.test(name),
  );
  return { ...found, env: { ...Object.fromEntries(kept), ...provider.envFor(source.root, homedir()) } };
}
