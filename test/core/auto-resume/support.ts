import { beginAttempt, newAttempt, newTrigger } from '../../../src/core/auto-resume/ledger.ts';
import { keepUp, nextDue } from '../../../src/core/auto-resume/schedule.ts';
import { emptyLedger, parseChoices } from '../../../src/core/auto-resume/trigger.ts';
import { iso } from '../../../src/core/time.ts';
import { session } from '../../support/sessions.ts';

export const NOW = Date.parse('2027-01-02T02:00:00Z');
export const RESET = Date.parse('2027-01-02T05:00:30Z');
export const ID = '01a2d56d-fd54-7a72-976d-6205d7128304';

export const limited = (fields = {}, reset = RESET) =>
  session({
    id: ID,
    reason: 'limited',
    since: iso(NOW),
    turnStartedAt: iso(NOW),
    resetsAt: iso(reset),
    open: false,
    transcript: 'a.jsonl',
    ...fields,
  });

export const triggerFor = (target, choices = {}, id = 't1') =>
  newTrigger(id, target, parseChoices({ mode: 'after-reset', ...choices }), NOW);

export const ledgerOf = (...triggers) => ({ ...emptyLedger(), triggers });

export const viewOf = (sessions, usage = []) => ({ sessions, sources: [{ id: sessions[0]?.source, usage }] });

export const gauge = (reset, usedPercent = 40) => ({
  window: 'five-hour',
  usedPercent,
  resetsAt: iso(reset),
  at: iso(NOW),
});

/** One tick of the scheduler, with no delivery. Returns the attempt that it began. */
export function tick(ledger, view, now, userHasSpoken = false) {
  keepUp(ledger, view, now);
  const due = nextDue(ledger, view, now);
  if (!due) return null;
  const attempt = { ...newAttempt(`${due.trigger.uid} ${due.occasion.key}`, due.trigger, now), route: 'command' };
  beginAttempt(ledger, due.trigger, due.occasion, attempt, userHasSpoken);
  return attempt;
}
