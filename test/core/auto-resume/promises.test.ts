import { describe, expect, test } from 'vitest';
import { setEnabled } from '../../../src/core/auto-resume/ledger.ts';
import { markSession } from '../../../src/core/auto-resume/marks.ts';
import { blockedBy, updateRun } from '../../../src/core/auto-resume/runs.ts';
import { HOUR, iso, MINUTE, SECOND } from '../../../src/core/time.ts';
import { ledgerOf, limited, NOW, RESET, tick, triggerFor, upkeep, viewOf } from './support.ts';

const DUE = RESET + 5 * SECOND;
const view = viewOf([limited()]);

/** The moments at which a run is tried, when every try ends that way. */
function triesOf(ledger, ending, seen = view, from = DUE) {
  const times = [];
  for (let now = from; now < from + 3 * HOUR; now += 5 * SECOND) {
    const run = tick(ledger, seen, now);
    if (run && times.push(now - from)) updateRun(ledger, run.id, { endedAt: now, ...ending });
  }
  return times;
}

describe('trying again', () => {
  test('begins within two minutes, backs off, and ends after an hour as one run and one failure', () => {
    const ledger = ledgerOf(triggerFor(limited()));
    const minutes = triesOf(ledger, { outcome: 'error', isErrorPassing: true }).map((time) => time / MINUTE);
    expect(minutes).toEqual([0, 0.5, 1.5, 3.5, 7.5, 15.5, 30.5, 45.5, 60]);
    expect(ledger).toMatchObject({ triggers: [{ runs: 1, failures: 1 }], attempts: [{ tries: 9 }] });
  });

  test.for(['between two tries', 'during a try'])('uses up little of its hour in a sleep %s', (when) => {
    const ledger = ledgerOf(triggerFor(limited()));
    const [ending, woke] = [{ outcome: 'error', isErrorPassing: true }, DUE + 8 * HOUR];
    updateRun(ledger, tick(ledger, view, DUE).id, { ...ending, endedAt: when === 'during a try' ? woke : DUE });
    expect(triesOf(ledger, ending, view, woke).at(-1)).toBeGreaterThanOrEqual(45 * MINUTE);
    expect(ledger).toMatchObject({ triggers: [{ runs: 1, failures: 1 }], attempts: [{ retryAt: null }] });
  });

  test.for([
    ['an unknown outcome', { outcome: 'unknown' }],
    ['half-typed text', blockedBy('typing-disturbed', DUE)],
    ['a login error', { outcome: 'error' }],
    ['an error after output', { outcome: 'error', isErrorPassing: true, resumed: true }],
    ['spent credit', { outcome: 'limited', resetsAt: null }],
    ['a new limit', { outcome: 'limited', resetsAt: RESET + 5 * HOUR }],
  ])('is not for %s', ([, ending]) => {
    expect(triesOf(ledgerOf(triggerFor(limited())), ending)).toEqual([0]);
  });

  test('is called off with the trigger, even after its last run', () => {
    const ledger = ledgerOf(triggerFor(limited(), { maxRuns: 1 }));
    updateRun(ledger, tick(ledger, view, DUE).id, blockedBy('no-folder', DUE));
    setEnabled(ledger, ledger.triggers[0], false, DUE);
    expect(tick(ledger, view, DUE + MINUTE)).toBeNull();
  });

  test.for([
    ['passing', 9],
    ['login', 0],
    ['credit', 0],
    ['refusal', 0],
  ])('two triggers try a %s error %i times', ([errorKind, count]) => {
    const stopped = limited({ reason: 'error', errorKind });
    const ledger = ledgerOf(...['a', 'b'].map((id) => triggerFor(stopped, { mode: 'on-error' }, id)));
    expect(triesOf(ledger, { outcome: 'error', isErrorPassing: true }, viewOf([stopped]))).toHaveLength(count);
  });
});

describe('a promised run', () => {
  function promised(first = limited(), choices = {}) {
    const ledger = ledgerOf(triggerFor(first, choices));
    upkeep(ledger, viewOf([first]), NOW);
    return ledger;
  }

  test.for([
    ['cleared', { reason: 'closed' }],
    ['carried-on', { movedTo: 'b' }],
    ['cancelled', { autoContinue: 'cancelled' }],
    ['archived', { archived: true }],
    ['moved-on', { reason: 'done', key: 'turn-2' }],
  ])('is withdrawn once as %s, and never made', ([obstacle, fields]) => {
    const [ledger, later] = [promised(), viewOf([limited(fields)])];
    expect(upkeep(ledger, later, NOW + HOUR)).toMatchObject([{ outcome: 'skipped', obstacle }]);
    expect(upkeep(ledger, later, NOW + 2 * HOUR)).toEqual([]);
    expect(tick(ledger, later, DUE)).toBeNull();
  });

  test('is withdrawn where the computer slept past the end of its trigger', () => {
    expect(upkeep(promised(limited(), { forHours: 8 }), view, NOW + 9 * HOUR)).toMatchObject([
      { obstacle: 'trigger-ended' },
    ]);
  });

  test('is not made for a reset that another trigger of the session has spent', () => {
    const ledger = promised();
    updateRun(ledger, tick(ledger, view, DUE).id, { outcome: 'limited', resumed: true, resetsAt: RESET, endedAt: DUE });
    ledger.triggers.push(triggerFor(limited(), {}, 'later'));
    upkeep(ledger, view, DUE);
    expect(ledger.triggers.map((trigger) => trigger.promised)).toEqual([null, null]);
  });

  test('stands while a prompt of the user meets the same limit', () => {
    const ledger = promised();
    expect(upkeep(ledger, viewOf([limited({ reason: 'thinking', key: 'turn-2' })]), NOW + HOUR)).toEqual([]);
    expect(tick(ledger, viewOf([limited({ key: 'turn-2' })]), DUE)).not.toBeNull();
  });

  test("needs no notice where it only backed up the CLI's own continue", () => {
    const ledger = promised(limited({ open: true, autoContinue: 'armed' }));
    upkeep(ledger, viewOf([limited({ open: true })]), RESET + MINUTE);
    expect(upkeep(ledger, viewOf([limited({ reason: 'done', key: 'turn-2' })]), RESET + MINUTE)).toEqual([]);
  });

  test("is on its session's row only while it will be made", () => {
    const markOf = (fields) => markSession(limited(fields), ledgerOf(triggerFor(limited())), view, NOW).trigger;
    expect([markOf({}), markOf({ autoContinue: 'cancelled' })]).toEqual([
      { resumesAt: iso(DUE), startedTurn: false },
      null,
    ]);
  });
});

describe("a run's own row", () => {
  function begun(choices = {}) {
    const ledger = ledgerOf(triggerFor(limited({ title: 'Fix the basket' }), choices));
    Object.assign(tick(ledger, view, DUE), { before: { key: 'turn-1' } });
    return { ledger, rowOf: (fields, now = DUE) => markSession(limited(fields), ledger, view, now) };
  }

  test('is not renamed to its message', () => {
    const { rowOf } = begun({ message: `Go on\n${'and on '.repeat(50)}` });
    const titles = [`Go on ${'and on '.repeat(10)}…`, 'Something new'].map((title) => rowOf({ title }).title);
    expect(titles).toEqual(['Fix the basket', 'Something new']);
  });

  test('shows no crash while its CLI is starting', () => {
    const reasonAt = (now) => begun().rowOf({ reason: 'crashed', key: 'turn-2' }, now).reason;
    expect([reasonAt(DUE + 5 * SECOND), reasonAt(DUE + HOUR)]).toEqual(['thinking', 'crashed']);
  });

  test('promises nothing while its tries meet an obstacle', () => {
    const { ledger, rowOf } = begun();
    updateRun(ledger, ledger.attempts[0].id, blockedBy('no-cli', DUE));
    expect(rowOf({}).trigger).toBeNull();
  });
});
