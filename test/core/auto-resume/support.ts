import { newTrigger } from '../../../src/core/auto-resume/ledger.ts';
import { dueNow } from '../../../src/core/auto-resume/next.ts';
import { beginRun, newRun, nextTry, retryOf } from '../../../src/core/auto-resume/runs.ts';
import { sessionOf } from '../../../src/core/auto-resume/schedule.ts';
import { emptyLedger, parseChoices } from '../../../src/core/auto-resume/trigger.ts';
import { keepUp } from '../../../src/core/auto-resume/upkeep.ts';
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

export const viewOf = (sessions, usage = []) => ({
  sessions,
  sources: [{ id: sessions[0]?.source, usage }],
  accounts: sessions.map(({ source }) => source),
  programs: { claude: 'claude', codex: 'codex' },
  isWindows: false,
});

export const gauge = (reset, usedPercent = 40) => ({
  window: 'five-hour',
  usedPercent,
  resetsAt: iso(reset),
  at: iso(NOW),
});

let ids = 0;
/** Returns the runs that were withdrawn. */
export const upkeep = (ledger, view, now) => keepUp(ledger, view, now, () => `w${++ids}`);

/** One tick of the scheduler, with no delivery. Returns the run that it began. */
export function tick(ledger, view, now, userHasSpoken = false) {
  upkeep(ledger, view, now);
  const [first] = dueNow(ledger, view, now);
  if (!first) return null;
  const { trigger, due } = first;
  const blank =
    due.kind === 'retry'
      ? nextTry(retryOf(ledger, trigger), now)
      : newRun(`${trigger.uid} ${due.key}`, trigger, now, due);
  const run = { ...blank, route: 'command' };
  beginRun(ledger, trigger, run, { due, turn: sessionOf(trigger, view)?.key ?? null, userHasSpoken });
  return run;
}
