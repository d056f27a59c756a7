import { migrateLedger } from '../../core/auto-resume/migrate.ts';
import { triedAt } from '../../core/auto-resume/runs.ts';
import type { TitledRun } from '../../core/auto-resume/title.ts';
import { emptyLedger, type Ledger, ledgerSchema } from '../../core/auto-resume/trigger.ts';
import { failure } from '../../core/messages/message.ts';
import type { Problem } from '../../core/snapshot.ts';
import { cursorAt } from '../providers/jsonl/jsonl-store.ts';
import { JsonStore } from '../store/json-store.ts';
import { announceWrite, LEDGER_NAME } from './ledger-file.ts';

// A damaged file is refused and left alone: starting afresh would lose every trigger in it.
const store = new JsonStore<Ledger>({
  name: LEDGER_NAME,
  schema: ledgerSchema,
  empty: emptyLedger(),
  version: 2,
  whenDamaged: 'refuse',
  migrate: (stored) => migrateLedger(stored, cursorAt),
});

/** The same object for as long as the file is unchanged, so it must not be changed. */
export function readLedger(): Ledger {
  const { value, damage } = store.read();
  if (damage) throw failure({ code: 'triggers-unreadable', path: store.path, cause: damage });
  return value;
}

/** The entries that were not understood. They stay in the file. */
export const ledgerProblems = (): Problem[] => store.read().faults.map((message) => ({ subject: store.path, message }));

/** `change` may run more than once. If anything fails, the file stays as it was. */
export async function changeLedger<Result>(change: (ledger: Ledger) => Result | Promise<Result>): Promise<Result> {
  const before = store.read().value;
  let forgotten: string[] = [];
  const result = await store.update(async (ledger) => {
    const known = ledger.attempts.map(({ id }) => id);
    const changed = await change(ledger);
    const kept = new Set(ledger.attempts.map(({ id }) => id));
    forgotten = known.filter((id) => !kept.has(id));
    return changed;
  });
  // `status` reads the ledger too, and must not load what only a write needs.
  const { dropClaim } = await import('./run-folder.ts');
  await Promise.allSettled(forgotten.map(dropClaim));
  if (JSON.stringify(store.read().value) !== JSON.stringify(before)) announceWrite();
  return result;
}

/** When a trigger sent a message, which a session's records hold as the user's own. */
export const sentMessages = (): (TitledRun & { at: number })[] =>
  store
    .read()
    .value.attempts.filter(({ route, kind }) => route !== null && kind !== 'reply')
    .flatMap((run) => [...new Set([run.startedAt, triedAt(run)])].map((at) => ({ ...run, at })));
