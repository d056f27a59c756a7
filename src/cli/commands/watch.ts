import type { Command } from 'commander';
import { exitOnSignals } from '../exit.ts';
import { printJson } from '../views/json-output.ts';
import { snapshotJson } from '../views/snapshot-json.ts';

export default function watch(program: Command): void {
  program
    .command('watch')
    .description('show a live view of the sessions')
    .option('--json', 'print a snapshot on one line, at the start and at each change')
    .option('--local', 'leave out other machines; with --json, also date each line and repeat it every 20 s')
    .action(async ({ json, local }: { json?: boolean; local?: boolean }) => {
      const { openHub } = await import('../../engine/hub.ts');
      const hub = await openHub({ localOnly: local });
      exitOnSignals(() => hub.close());
      if (!json) return void (await import('../views/live-view.ts')).showLiveView(hub);
      if (local) return (await import('../views/host-output.ts')).printForAnotherMachine(hub);
      printJson(snapshotJson(hub.snapshot));
      hub.on('snapshot', (snapshot) => printJson(snapshotJson(snapshot)));
    });
}
