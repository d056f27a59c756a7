import { existsSync } from 'node:fs';
import type { RowChanges } from '../../core/combine.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { Hub } from '../hub.ts';
import { ledgerFile, watchLedger } from './ledger-file.ts';
import type { Scheduler } from './scheduler.ts';

/** Most people have no trigger, so the scheduler is loaded only once there is a file of them. */
export default function runTriggers(hub: Hub): () => void {
  let scheduler: Scheduler | undefined;
  let isStopped = false;

  async function reload(): Promise<void> {
    if (!scheduler && !existsSync(ledgerFile())) return;
    const loaded = await import('./scheduler.ts');
    await hub.annotate();
    if (isStopped) return;
    scheduler ??= new loaded.Scheduler(hub);
    scheduler.wake();
  }

  const wake = (): void => scheduler?.wake();
  const hear = (_snapshot: Snapshot, changes: RowChanges): void => scheduler?.hear(changes);
  const unwatch = watchLedger(hub, () => hub.inBackground(reload()));
  hub.on('snapshot', hear).on('wake', wake).on('settings', wake);
  hub.inBackground(reload());
  return () => {
    isStopped = true;
    unwatch();
    hub.off('snapshot', hear).off('wake', wake).off('settings', wake);
    scheduler?.stop();
  };
}
