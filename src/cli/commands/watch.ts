import type { Command } from 'commander';
import { iso, MINUTE } from '../../core/time.ts';
import type { Hub } from '../../engine/hub.ts';
import { exitOnSignals } from '../exit.ts';
import { type BarFormat, formatOption } from '../views/status-options.ts';
import { printChanges } from '../watch/follow.ts';

interface Options {
  json?: boolean;
  local?: boolean;
  format?: BarFormat;
}

async function printJsonLines(hub: Hub, isForAnotherMachine: boolean): Promise<void> {
  const { snapshotText } = await import('../views/snapshot-json.ts');
  const print = printChanges(hub, (tray) =>
    snapshotText(hub.snapshot, tray, isForAnotherMachine ? { sentAt: iso(Date.now()) } : {}),
  );
  // That reader needs a sign of life. The write also ends this process once it has gone, of which sshd sends no signal.
  if (isForAnotherMachine) setInterval(print, (await import('../../core/remote/link.ts')).HEARTBEAT);
}

async function run({ json, local = false, format }: Options): Promise<void> {
  const { openHub } = await import('../../engine/hub.ts');
  const hub = await openHub({ localOnly: local });
  exitOnSignals(() => hub.close());
  if (json) return printJsonLines(hub, local);
  if (!format) return void (await import('../watch/live-view.ts')).showLiveView(hub);
  const { barLine } = await import('../views/status-bar.ts');
  printChanges(hub, (tray) => barLine(format, tray, hub.snapshot));
  // tmux leaves its status command running when it ends. Writing nothing fails once the reader's socket has closed.
  setInterval(() => process.stdout.write(''), MINUTE);
}

export default function watch(program: Command): void {
  program
    .command('watch')
    .description('show a live view of the sessions, with keys to jump, answer and dismiss')
    .option('--json', 'print a snapshot on one line, at the start and at each change')
    .addOption(formatOption('print one line for a status bar, at the start and at each change'))
    .option('--local', 'leave out other machines; with --json, also date each line and repeat it every 20 s')
    .action(run);
}
