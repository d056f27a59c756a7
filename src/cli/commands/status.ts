import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { trayStateOf } from '../../core/alerts/tray-state.ts';
import { takeSnapshot } from '../../engine/take-snapshot.ts';
import { snapshotText } from '../views/snapshot-json.ts';
import { type BarFormat, formatOption } from '../views/status-options.ts';

async function statusText({ json, format }: { json?: boolean; format?: BarFormat }): Promise<string> {
  // The command is over before V8's optimizer has repaid its own work.
  setFlagsFromString('--no-opt');
  const snapshot = await takeSnapshot();
  if (json) return snapshotText(snapshot, trayStateOf(snapshot));
  if (format) return (await import('../views/status-bar.ts')).barLine(format, trayStateOf(snapshot), snapshot);
  return (await import('../views/snapshot-view.ts')).snapshotLines(snapshot, Date.now()).join('\n');
}

export default function status(program: Command): void {
  program
    .command('status')
    .description('show what each session on this machine is doing')
    .option('--json', 'print one snapshot as JSON')
    .addOption(formatOption('print one line for a status bar'))
    .action(async (options) => void process.stdout.write(`${await statusText(options)}\n`));
}
