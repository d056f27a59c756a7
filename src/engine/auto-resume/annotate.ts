import { markSession } from '../../core/auto-resume/marks.ts';
import type { Annotate } from '../../core/combine.ts';
import { orNull } from '../../system/files.ts';
import { thisComputer } from './resumers.ts';
import { readLedger } from './store.ts';

/** Tells each row what the triggers, as they are stored now, have to do with it. */
export function triggerAnnotator(isUnattended: boolean): Annotate {
  const ledger = orNull(readLedger);
  const concerned = new Set([...(ledger?.triggers ?? []), ...(ledger?.attempts ?? [])].map(({ uid }) => uid));
  const computer = { ...thisComputer(), isUnattended };
  return (session) =>
    ledger && concerned.has(session.uid) ? markSession(session, ledger, computer, Date.now()) : session;
}
