import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { debuglog } from 'node:util';
import { failure } from '../../core/messages/message.ts';
import { MINUTE } from '../../core/time.ts';
import { orNull, readText } from '../../system/files.ts';
import { REPLY_SWITCH } from '../../system/install/app-switches.ts';
import { exitOnSignals } from '../exit.ts';
import type { AppCommand } from './electron-runtime.ts';

const LOOK_EVERY = 25;
/** The desktop trial can wait on permission dialogs. */
const TIME_LIMIT = 3 * MINUTE;

/** Resolves when the app ends, with whether it ended in good order. It ends with this command. */
export async function runAttached({ program, args }: AppCommand): Promise<boolean> {
  const app = spawn(program, args, { stdio: 'inherit' });
  exitOnSignals(() => app.kill());
  const [code] = await once(app, 'exit').catch(() => [1]);
  return code === 0;
}

function spawnDetached({ program, args, bundle }: AppCommand, outputFile: string): ChildProcess {
  // macOS would charge a child's permissions to the terminal. An app that it opens answers for itself.
  const [file, all] = bundle
    ? ['open', ['-n', '-W', '--stderr', outputFile, '-a', bundle, '--args', ...args]]
    : [program, args];
  const output = openSync(outputFile, 'a');
  try {
    return spawn(file, all, {
      detached: true,
      stdio: ['ignore', 'ignore', debuglog('agent-island').enabled ? 'inherit' : output],
      // On Windows, Electron would join this console and be ended with it.
      env: { ...process.env, ELECTRON_NO_ATTACH_CONSOLE: '1' },
    });
  } finally {
    closeSync(output);
  }
}

/** Starts the app apart from this terminal, and gives its reply. Rejects, with what it printed, if it ends first. */
export async function startDetached<Reply>(command: AppCommand, switches: string[] = []): Promise<Reply> {
  const folder = mkdtempSync(join(tmpdir(), 'agent-island-start-'));
  const [replyFile, outputFile] = [join(folder, 'reply.json'), join(folder, 'output.txt')];
  const args = [...command.args, ...switches, `--${REPLY_SWITCH}=${replyFile}`];
  const child = spawnDetached({ ...command, args }, outputFile);
  let ending: string | undefined;
  child.on('error', ({ message }) => (ending = message));
  child.on('exit', (code, signal) => (ending = signal ?? `exit code ${code}`));
  try {
    for (const end = performance.now() + TIME_LIMIT; performance.now() < end; await delay(LOOK_EVERY)) {
      const reply = orNull(() => JSON.parse(readText(replyFile)) as Reply);
      if (reply !== null) return reply;
      if (ending) throw new Error(orNull(() => readText(outputFile).trim()) || ending);
    }
    throw failure({ code: 'program-silent', program: 'Electron' });
  } finally {
    // `open` only waits for the app.
    if (command.bundle) child.kill();
    child.unref();
    orNull(() => rmSync(folder, { recursive: true }));
  }
}
