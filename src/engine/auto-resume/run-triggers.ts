import { existsSync } from 'node:fs';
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
    if (isStopped) return;
    scheduler ??= new loaded.Scheduler(hub);
    scheduler.reload();
  }

  const wake = (): void => scheduler?.wake();
  const unwatch = watchLedger(hub, () => void reload());
  hub.on('snapshot', wake).on('wake', wake);
  void reload();
  return () => {
    isStopped = true;
    unwatch();
    hub.off('snapshot', wake).off('wake', wake);
    scheduler?.stop();
  };
}
