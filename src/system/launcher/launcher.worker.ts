import { existsSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { SECOND } from '../../core/time.ts';
import { outputOf } from '../run.ts';

/**
 * A process of its own that runs one CLI on Windows, and lives exactly as long. A detached CLI would have no console,
 * so each of its children would open a window. This one has a hidden console, which Windows grants only to a child
 * that inherits none of our streams.
 */
async function runHidden([pidFile = '', stopFile = '', file = '', ...args]: string[]): Promise<void> {
  writeFileSync(pidFile, String(process.pid));
  const { ELECTRON_RUN_AS_NODE: _ours, ...env } = process.env;
  const cli = execa(file, args, { env, extendEnv: false, windowsHide: true, buffer: false, reject: false });
  process.stdin.pipe(cli.stdin.on('error', () => {}));
  cli.stdout.pipe(process.stdout);
  cli.stderr.pipe(process.stderr);
  // Only its parent can be sure that the pid is still the CLI's, so a stop is asked for with a file.
  const watch = setInterval(async () => {
    if (!existsSync(stopFile)) return;
    clearInterval(watch);
    await outputOf('taskkill', ['/pid', String(cli.pid), '/t', '/f']);
    cli.kill();
  }, SECOND / 2);
  // A server that the CLI left running may hold its pipes open.
  cli.on('exit', (code) => setTimeout(() => process.exit(code ?? 1), SECOND).unref());
  const { exitCode, originalMessage } = await cli;
  if (cli.pid === undefined) console.error(originalMessage);
  process.exit(exitCode ?? 1);
}

void runHidden(process.argv.slice(2));
