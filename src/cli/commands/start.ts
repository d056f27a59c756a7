import type { Command } from 'commander';
import { causeOf } from '../../core/messages/message.ts';
import type { StartReply } from '../../system/install/app-switches.ts';
import { exitOnSignals } from '../exit.ts';
import { type AppCommand, appCommand, downloadElectron, hasDisplay } from '../launch/electron-runtime.ts';
import { runAttached, startDetached } from '../launch/start-app.ts';
import { words } from '../words.ts';

const REPLIES: Record<StartReply, string> = {
  started: 'Agent Island is in the tray, and stays there when this terminal closes.',
  'already-running': 'Agent Island is running already.',
};

const noteFor = (cause: string): string => `${cause}, so this is the terminal view.`;

async function showTerminalView(why: string): Promise<(note: string) => void> {
  console.error(noteFor(why));
  const [{ openHub }, { showLiveView }] = await Promise.all([
    import('../../engine/hub.ts'),
    import('../watch/live-view.ts'),
  ]);
  const hub = await openHub();
  exitOnSignals(() => hub.close());
  const setNote = showLiveView(hub);
  setNote(noteFor(why));
  return setNote;
}

/** Returns whether the app ran. Where it did not, its own words have been printed. */
async function runApp(command: AppCommand, isAttached: boolean): Promise<boolean> {
  if (isAttached) return runAttached(command);
  try {
    console.log(REPLIES[await startDetached<StartReply>(command)]);
    return true;
  } catch (error) {
    console.error(words.say(causeOf(error)));
    return false;
  }
}

async function run({ demo = false, foreground = false }): Promise<void> {
  // Asked first, so that the demo's temporary data folder needs no runtime of its own.
  const command = hasDisplay() ? await appCommand() : null;
  if (demo) {
    const { env, stop } = await (await import('../../engine/demo/demo.ts')).startDemo();
    Object.assign(process.env, env);
    exitOnSignals(stop);
  }
  // The demo's sessions are written by this process.
  const isAttached = foreground || demo;
  if (!hasDisplay()) return void (await showTerminalView('There is no display'));
  if (command && (await runApp(command, isAttached))) process.exit(0);
  if (command) return void (await showTerminalView('The tray app stopped with the error above'));

  const download = downloadElectron();
  const setNote = await showTerminalView(download ? 'Electron is not downloaded yet' : 'There is no Electron runtime');
  if (!download) return;
  await download;
  const downloaded = await appCommand();
  if (!downloaded) return setNote(noteFor('Electron could not be downloaded'));
  setNote('Electron is downloaded, and the tray app now runs too.');
  if (await runApp(downloaded, isAttached)) process.exit(0);
  setNote(noteFor('The tray app stopped'));
}

export default function start(program: Command): void {
  program
    .command('start')
    .description('open the tray app, or the terminal view where it cannot run (the default)')
    .option('--demo', 'play made-up sessions from a temporary home, until Ctrl-C')
    .option('--foreground', 'stay with the app, show what it prints, and end it with Ctrl-C')
    .action(run);
}
