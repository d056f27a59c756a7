import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Command } from 'commander';
import { type AppCommand, appCommand, downloadElectron, hasDisplay } from '../electron-runtime.ts';
import { exitOnSignals } from '../exit.ts';

/** Resolves when the app ends, with whether it ended in good order. */
async function runApp({ program, args }: AppCommand, stdio: 'inherit' | 'ignore'): Promise<boolean> {
  const app = spawn(program, args, { stdio });
  exitOnSignals(() => app.kill());
  const [code] = await once(app, 'exit').catch(() => [1]);
  return code === 0;
}

const noteFor = (cause: string): string => `${cause}, so this is the terminal view.`;

async function showTerminalView(why: string): Promise<(note: string) => void> {
  console.error(noteFor(why));
  const [{ openHub }, { showLiveView }] = await Promise.all([
    import('../../engine/hub.ts'),
    import('../views/live-view.ts'),
  ]);
  const hub = await openHub();
  exitOnSignals(() => hub.close());
  const setNote = showLiveView(hub);
  setNote(noteFor(why));
  return setNote;
}

async function run({ demo }: { demo?: boolean }): Promise<void> {
  if (demo) {
    const { env, stop } = (await import('../../engine/demo/demo.ts')).startDemo();
    Object.assign(process.env, env);
    exitOnSignals(stop);
  }
  if (!hasDisplay()) return void (await showTerminalView('There is no display'));
  const command = appCommand();
  if (command && (await runApp(command, 'inherit'))) process.exit(0);
  if (command) return void (await showTerminalView('The tray app stopped with the error above'));

  const download = downloadElectron();
  const setNote = await showTerminalView(download ? 'Electron is not downloaded yet' : 'There is no Electron runtime');
  if (!download) return;
  await download;
  const downloaded = appCommand();
  setNote(
    downloaded ? 'Electron is downloaded, and the tray app now runs too.' : noteFor('Electron could not be downloaded'),
  );
  if (downloaded && (await runApp(downloaded, 'ignore'))) process.exit(0);
}

export default function start(program: Command): void {
  program
    .command('start')
    .description('open the tray app, or the terminal view where it cannot run (the default)')
    .option('--demo', 'play made-up sessions from a temporary home')
    .action(run);
}
