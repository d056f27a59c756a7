import type { Command } from 'commander';
import { takeSnapshot } from '../../engine/take-snapshot.ts';
import { printJson } from '../views/json-output.ts';
import { snapshotJson } from '../views/snapshot-json.ts';

export default function status(program: Command): void {
  program
    .command('status')
    .description('show what each session on this machine is doing')
    .option('--json', 'print one snapshot as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const snapshot = await takeSnapshot();
      if (json) return printJson(snapshotJson(snapshot));
      const { snapshotLines } = await import('../views/snapshot-view.ts');
      console.log(snapshotLines(snapshot, Date.now()).join('\n'));
    });
}
