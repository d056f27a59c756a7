import { emptyLedger, type Ledger, ledgerSchema } from '../../core/auto-resume/trigger.ts';
import { parseFields } from '../../core/json.ts';
import { causeOf, failure } from '../../core/messages/message.ts';
import { isMissing, readText } from '../../system/files.ts';
import { withLock, writePrivately } from '../../system/writing.ts';
import { announceWrite, ledgerFile } from './ledger-file.ts';

function storedText(): string | null {
  try {
    return readText(ledgerFile());
  } catch (error) {
    if (isMissing(error)) return null;
    throw failure({ code: 'cannot-read', cause: causeOf(error) });
  }
}

/** A damaged file is refused and left alone: starting afresh would lose every trigger in it. */
export function readLedger(): Ledger {
  const text = storedText();
  if (text === null) return emptyLedger();
  const parsed = ledgerSchema.safeParse(parseFields(text));
  if (parsed.success) return parsed.data;
  const place = parsed.error.issues[0]?.path.join('.');
  const fault =
    place === 'version' ? 'is from another version' : place ? `has a bad value at ${place}` : 'is not a JSON object';
  throw new Error(`${ledgerFile()} ${fault}. No trigger fires until it is repaired or moved away`);
}

/** Reads, changes and replaces the file under a lock. If anything fails, the file stays as it was. */
export const changeLedger = <T>(change: (ledger: Ledger) => T | Promise<T>): Promise<T> =>
  withLock(ledgerFile(), async () => {
    const ledger = readLedger();
    const before = JSON.stringify(ledger);
    const result = await change(ledger);
    if (JSON.stringify(ledger) === before) return result;
    await writePrivately(ledgerFile(), `${JSON.stringify(ledger, null, 2)}\n`);
    announceWrite();
    return result;
  });
