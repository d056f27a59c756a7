import { asFields, type Fields } from '../json.ts';
import { DEFAULT_MAX_RUNS, DEFAULT_MESSAGE } from './trigger.ts';

/** The first format did not say who made a trigger, but a click always made the same choices. */
function withMaker(trigger: Fields): Fields {
  const { mode, forHours, message, maxRuns, skipApprovals, keepAwake } = trigger;
  const isClick =
    mode === 'after-reset' &&
    forHours !== null &&
    message === DEFAULT_MESSAGE &&
    maxRuns === DEFAULT_MAX_RUNS &&
    !skipApprovals;
  return { madeBy: isClick ? (keepAwake ? 'tonight' : 'row') : 'user', ...trigger };
}

/** Brings a ledger of the first format up to date. It held a place in a transcript as a path and a size. */
export function migrateLedger(stored: Fields, cursorAt: (path: string, offset: number) => string): Fields {
  function withCursor(run: Fields): Fields {
    const { transcript, size, ...before } = asFields(run.before);
    if (typeof transcript !== 'string' || typeof size !== 'number') return run;
    return { ...run, before: { ...before, cursor: cursorAt(transcript, size) } };
  }
  const each = (list: unknown, change: (entry: Fields) => Fields): unknown =>
    Array.isArray(list) ? list.map((entry) => (asFields(entry) === entry ? change(entry) : entry)) : list;
  return { ...stored, triggers: each(stored.triggers, withMaker), attempts: each(stored.attempts, withCursor) };
}
