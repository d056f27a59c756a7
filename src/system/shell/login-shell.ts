import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import { MINUTE, SECOND } from '../../core/time.ts';
import { orNull } from '../files.ts';

const TIME_LIMIT = 10 * SECOND;
/** A daemon runs for weeks, and the user edits their profile meanwhile. */
const ANSWER_LASTS = 10 * MINUTE;
/** These keep a profile from stopping to ask about an update, or from starting tmux. */
const QUIET_PROFILE = { DISABLE_AUTO_UPDATE: 'true', ZSH_TMUX_AUTOSTARTED: 'true', ZSH_TMUX_AUTOSTART: 'false' };
const SHELLS_OWN = new Set(['PWD', 'OLDPWD', 'SHLVL', '_', ...Object.keys(QUIET_PROFILE)]);

function variablesIn(listing: string): NodeJS.ProcessEnv {
  const pairs = listing.split('\0').flatMap((entry) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(entry) ?? [];
    return name === undefined || SHELLS_OWN.has(name) ? [] : [[name, value]];
  });
  return Object.fromEntries(pairs);
}

/**
 * The answer is whole at its closing mark. A job that the profile left in the background holds the pipe open,
 * so the end of the output may never come.
 */
async function askShell(shell: string): Promise<NodeJS.ProcessEnv> {
  const { spawn } = await import('node:child_process');
  const mark = randomUUID();
  const script = `/usr/bin/printf ${mark}; /usr/bin/env -0; /usr/bin/printf ${mark}`;
  // csh and tcsh take -l only on its own.
  const flags = /csh$/.test(shell) ? ['-i', '-c'] : ['-i', '-l', '-c'];
  // In a session of its own, an interactive shell cannot take our terminal.
  const child = spawn(shell, [...flags, script], {
    env: { ...process.env, ...QUIET_PROFILE },
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  let timer: NodeJS.Timeout | undefined;
  const listing = await new Promise<string>((resolve) => {
    let printed = '';
    timer = setTimeout(() => {
      child.kill('SIGKILL');
      resolve('');
    }, TIME_LIMIT);
    child.on('error', () => resolve('')).on('close', () => resolve(''));
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      printed += chunk;
      const [, between = '', after] = printed.split(mark);
      if (after !== undefined) resolve(between);
    });
  });
  clearTimeout(timer);
  child.stdout.destroy();
  child.unref();
  return variablesIn(listing);
}

let known: { at: number; answer: Promise<NodeJS.ProcessEnv> } | undefined;

/** What the user's login shell exports, which an app started from the desktop lacks. Empty if the shell fails or hangs. */
export async function loginEnvironment(): Promise<NodeJS.ProcessEnv> {
  if (process.platform === 'win32') return {};
  if (!known || performance.now() - known.at > ANSWER_LASTS) {
    const shell = process.env.SHELL || orNull(() => userInfo().shell) || '/bin/sh';
    known = { at: performance.now(), answer: askShell(shell) };
  }
  return known.answer;
}
