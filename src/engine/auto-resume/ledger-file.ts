import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { signatureOf, statOf } from '../../system/files.ts';
import type { Hub } from '../hub.ts';
import { dataFolder } from '../store/data-folder.ts';

export const LEDGER_NAME = 'triggers.json';

export const ledgerFile = (): string => join(dataFolder(), LEDGER_NAME);

const ownWrites = new EventEmitter();
export const announceWrite = (): void => void ownWrites.emit('write');

/** Hears of a write by this process at once, and of one by another through the hub. The file need not exist. */
export function watchLedger(hub: Hub, listener: () => void): () => void {
  const current = (): string => signatureOf(statOf(ledgerFile()));
  let known = current();
  function changed(): void {
    known = current();
    listener();
  }
  function check(): void {
    if (current() !== known) changed();
  }
  ownWrites.on('write', changed);
  hub.on('data', check);
  return () => {
    ownWrites.off('write', changed);
    hub.off('data', check);
  };
}
