import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import which from 'which';
import { resumerOf, rootsOf } from '../../core/providers/by-id.ts';
import type { Source } from '../../core/snapshot.ts';
import { loginEnvironment } from '../../system/login-shell.ts';

export interface Cli {
  file: string;
  /** What goes before the CLI's own arguments. */
  args: string[];
  env: NodeJS.ProcessEnv;
  /** False for a batch file, whose arguments cmd.exe reads first. */
  argumentsAreSafe: boolean;
}

/** These say who started us. A CLI that inherited them would take itself for part of that session or pane. */
const NOT_INHERITED =
  /^(CLAUDECODE|CLAUDE_CODE_(ENTRYPOINT|MESSAGING_\w+|SSE_PORT)|CODEX_THREAD_ID|ELECTRON_RUN_AS_NODE|TMUX(_PANE)?)$/;
/** The last line of a shim from npm, pnpm or Yarn: a program beside it, then `%*`. */
const SHIM_TARGET = /"%(?:~dp0|dp0%)\\?([^"%]+\.(?:[cm]?js|exe))"\s+%\*\s*$/im;

/** Naming even the usual folder makes Claude Code look elsewhere for its sign-in, so it is named only if it was. */
export function rootVariableOf({ provider, root }: Source): Record<string, string> {
  const { rootVariable, defaultRoot } = rootsOf(provider);
  const named = process.env[rootVariable];
  const isUsual = root === join(homedir(), defaultRoot) && !(named && resolve(named) === root);
  return isUsual ? {} : { [rootVariable]: root };
}

async function findOn(program: string, env: NodeJS.ProcessEnv): Promise<Omit<Cli, 'env'> | null> {
  const found = await which(program, { path: env.PATH ?? env.Path ?? '', nothrow: true });
  if (found === null) return null;
  const file = resolve(found);
  if (!/\.(cmd|bat)$/i.test(file)) return { file, args: [], argumentsAreSafe: true };
  // Starting what the shim would start keeps cmd.exe away from the message.
  const target = SHIM_TARGET.exec(await readFile(file, 'utf8'))?.[1];
  if (target?.endsWith('.exe')) return { file: join(dirname(file), target), args: [], argumentsAreSafe: true };
  const node = target && (await which('node.exe', { path: `${dirname(file)};${env.PATH ?? env.Path}`, nothrow: true }));
  return target && node
    ? { file: node, args: [join(dirname(file), target)], argumentsAreSafe: true }
    : { file, args: [], argumentsAreSafe: false };
}

/** On the inherited PATH, else on the login shell's. The run gets the environment in which it was found. */
export async function findCli(source: Source): Promise<Cli | null> {
  const { program } = resumerOf(source.provider);
  const { rootVariable } = rootsOf(source.provider);
  for (const environment of [async () => process.env, loginEnvironment]) {
    const base = { ...process.env, ...(await environment()) };
    const found = await findOn(program, base);
    const kept = Object.entries(base).filter(([name]) => name !== rootVariable && !NOT_INHERITED.test(name));
    if (found) return { ...found, env: { ...Object.fromEntries(kept), ...rootVariableOf(source) } };
  }
  return null;
}
