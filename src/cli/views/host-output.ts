import { HEARTBEAT } from '../../core/remote/link.ts';
import { iso } from '../../core/time.ts';
import type { Hub } from '../../engine/hub.ts';
import { printJson } from './json-output.ts';
import { snapshotJson } from './snapshot-json.ts';

/**
 * The reader needs this machine's clock, and a sign of life. The repeated write also ends this process
 * once the reader has gone, of which sshd sends no signal.
 */
export function printForAnotherMachine(hub: Hub): void {
  const print = (): void => printJson({ ...snapshotJson(hub.snapshot), sentAt: iso(Date.now()) });
  print();
  hub.on('snapshot', print);
  setInterval(print, HEARTBEAT);
}
