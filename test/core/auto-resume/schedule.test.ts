import { describe, expect, test } from 'vitest';
import { words } from '../../../src/cli/words.ts';
import { describeNext } from '../../../src/core/auto-resume/describe.ts';
import { moveTrigger, setEnabled, withChoices } from '../../../src/core/auto-resume/ledger.ts';
import { liftedBetween, liftNotices } from '../../../src/core/auto-resume/lifted.ts';
import { whatNext } from '../../../src/core/auto-resume/next.ts';
import { beginRun, blockedBy, newRun, sentSinceLastRun, updateRun } from '../../../src/core/auto-resume/runs.ts';
import { parseChoices } from '../../../src/core/auto-resume/trigger.ts';
import { DAY, HOUR, iso, MINUTE, SECOND } from '../../../src/core/time.ts';
import { gauge, ledgerOf, limited, NOW, RESET, tick, triggerFor, viewOf } from './support.ts';

const DUE = RESET + 5 * SECOND;
const finished = limited({ reason: 'done', resetsAt: null });
const statusOf = (ledger, view) =>
  words.say(describeNext(ledger.triggers[0], whatNext(ledger.triggers[0], ledger, view, NOW), view, NOW));
const end = (ledger, run, change = {}) =>
  updateRun(ledger, run.id, {
    outcome: 'ended',
    resumed: true,
    endedAt: run.startedAt + SECOND,
    ...change,
  });

describe('after a reset', () => {
  test('fires once, just after it', () => {
    const [ledger, view] = [ledgerOf(triggerFor(limited())), viewOf([limited()])];
    expect(tick(ledger, view, RESET)).toBeNull();
    end(ledger, tick(ledger, view, DUE));
    expect(tick(ledger, view, DUE + DAY)).toBeNull();
  });

  test('allows for the seconds that a message cuts off', () => {
    const target = limited({}, RESET - 30 * SECOND);
    expect(tick(ledgerOf(triggerFor(target)), viewOf([target]), RESET + 29 * SECOND)).toBeNull();
  });

  test('waits for no more seconds where a gauge has the exact time', () => {
    const target = limited({}, RESET - 30 * SECOND);
    const view = viewOf([target], [gauge(RESET - 30 * SECOND)]);
    expect(tick(ledgerOf(triggerFor(target)), view, RESET - 25 * SECOND)).not.toBeNull();
  });

  test('does not fire for a limit that had lifted before the trigger was made', () => {
    const target = limited({}, NOW - HOUR);
    expect(tick(ledgerOf(triggerFor(target)), viewOf([target]), NOW + HOUR)).toBeNull();
  });

  test('leaves a session that the limit did not stop, unless every reset was chosen', () => {
    const view = viewOf([finished], [gauge(RESET)]);
    expect(tick(ledgerOf(triggerFor(finished)), view, DUE)).toBeNull();
    expect(tick(ledgerOf(triggerFor(finished, { mode: 'every-reset' })), view, DUE)).not.toBeNull();
  });

  test('remembers a reset that the gauge has moved on from, and takes a near one for the same', () => {
    const ledger = ledgerOf(triggerFor(finished, { mode: 'every-reset' }));
    tick(ledger, viewOf([finished], [gauge(RESET)]), NOW);
    end(ledger, tick(ledger, viewOf([finished], [gauge(RESET + 5 * HOUR)]), DUE));
    expect(tick(ledger, viewOf([finished], [gauge(RESET + 20 * SECOND)]), DUE + HOUR)).toBeNull();
  });

  test('invents no reset, and says so', () => {
    const trigger = triggerFor(finished, { mode: 'every-reset' });
    expect(statusOf(ledgerOf(trigger), viewOf([limited({ resetsAt: null })]))).toContain('not known yet');
  });

  test('takes the reset of a spent gauge for a stop that names none', () => {
    const target = limited({ resetsAt: null });
    expect(tick(ledgerOf(triggerFor(target)), viewOf([target], [gauge(RESET, 40)]), DUE)).toBeNull();
    expect(tick(ledgerOf(triggerFor(target)), viewOf([target], [gauge(RESET, 98)]), DUE)).not.toBeNull();
  });

  test("goes by its own account's reset", () => {
    const other = limited({ source: 'claude:/work' });
    expect(tick(ledgerOf(triggerFor(finished, { mode: 'every-reset' })), viewOf([finished, other]), DUE)).toBeNull();
  });

  test('stands aside for three minutes where the CLI continues by itself', () => {
    const armed = limited({ open: true, autoContinue: 'armed' });
    const ledger = ledgerOf(triggerFor(armed));
    expect(tick(ledger, viewOf([armed]), RESET + 179 * SECOND)).toBeNull();
    expect(tick(structuredClone(ledger), viewOf([finished]), RESET + 3 * MINUTE)).toBeNull();
    expect(tick(ledger, viewOf([armed]), RESET + 3 * MINUTE)).not.toBeNull();
  });
});

describe('an interval', () => {
  const hourly = (choices = {}) => ledgerOf(triggerFor(finished, { mode: 'interval', hours: 1, ...choices }));
  const view = viewOf([finished]);

  test('collapses missed runs into one and keeps its rhythm', () => {
    const ledger = hourly();
    expect(tick(ledger, view, NOW + 59 * MINUTE)).toBeNull();
    end(ledger, tick(ledger, view, NOW + 7.5 * HOUR));
    expect(tick(ledger, view, NOW + 7.9 * HOUR)).toBeNull();
    expect(tick(ledger, view, NOW + 8 * HOUR)).not.toBeNull();
  });

  test('waits for a limit to lift', () => {
    const ledger = hourly();
    expect(tick(ledger, viewOf([limited()]), NOW + 2 * HOUR)).toBeNull();
    expect(tick(ledger, viewOf([limited()]), DUE)).not.toBeNull();
  });

  test('pauses after five runs with no prompt from the user in between', () => {
    const ledger = hourly();
    const hours = [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((hour) => {
      const run = tick(ledger, view, NOW + hour * HOUR, hour === 3);
      return run && end(ledger, run);
    });
    expect(hours).toEqual([1, 2, 3, 4, 5, 6, 7]);
    expect(statusOf(ledger, view)).toBe('Paused after 5 runs with no prompt from you');
  });

  test('pauses after three failures in a row, and starts afresh when enabled', () => {
    const ledger = hourly({ maxRuns: 50 });
    const [trigger] = ledger.triggers;
    ['archived', 'archived', null, 'archived', 'working', 'unconfirmed', 'cut-short'].forEach((obstacle, index) => {
      expect(trigger.enabled).toBe(true);
      const now = NOW + (index + 1) * HOUR;
      end(ledger, tick(ledger, view, now), obstacle ? { ...blockedBy(obstacle, now), resumed: false } : {});
    });
    expect(trigger).toMatchObject({ enabled: false, pausedBy: 'failures' });
    setEnabled(ledger, trigger, true, NOW + DAY);
    expect(tick(ledger, view, NOW + DAY)).toBeNull();
    expect(trigger).toMatchObject({ enabled: true, failures: 0 });
  });

  test('keeps a bounded history', () => {
    const ledger = hourly();
    for (let hour = 1; hour < 100; hour++) end(ledger, tick(ledger, view, NOW + hour * HOUR, true));
    expect(ledger.attempts).toHaveLength(20);
  });

  test('remembers its last run through any number of skips', () => {
    const ledger = hourly();
    const [trigger] = ledger.triggers;
    const run = tick(ledger, view, NOW + HOUR);
    end(ledger, run);
    for (let skip = 0; skip < 50; skip++) {
      beginRun(
        ledger,
        trigger,
        { ...newRun(`${skip}`, trigger, NOW), ...blockedBy('working', NOW) },
        { due: null, turn: null, userHasSpoken: false },
      );
    }
    expect(sentSinceLastRun(ledger, trigger)).toEqual([run]);
  });

  test('switches itself off when its time is over', () => {
    const ledger = hourly({ forHours: 0.5 });
    expect(tick(ledger, view, NOW + HOUR)).toBeNull();
    expect(ledger.triggers[0].pausedBy).toBe('time');
  });
});

test("triggers due together go in the user's order, spaced apart, and stop if the limit returns", () => {
  const sessions = ['a', 'b', 'c'].map((id) => limited({ id }));
  const ledger = ledgerOf(...sessions.map((target) => triggerFor(target, {}, target.id)));
  moveTrigger(ledger, ledger.triggers[2], 0);
  const view = viewOf(sessions);
  const first = tick(ledger, view, DUE);
  expect(first.triggerId).toBe('c');
  expect(tick(ledger, view, DUE + 30 * SECOND)).toBeNull();
  end(ledger, first);
  expect(tick(ledger, view, DUE + 2 * SECOND)).toBeNull();
  const second = tick(ledger, view, DUE + 31 * SECOND);
  expect(second.triggerId).toBe('a');
  end(ledger, second, { outcome: 'limited', resetsAt: RESET + 5 * HOUR });
  expect(tick(ledger, view, DUE + HOUR)).toBeNull();
  expect(tick(ledger, view, DUE + 5 * HOUR).triggerId).toBe('b');
});

test('a confirmation does not outlast a change of message', () => {
  const trigger = { ...triggerFor(finished, { skipApprovals: true }), confirmed: true };
  expect(withChoices(trigger, parseChoices({ ...trigger, maxRuns: 2 }), NOW).confirmed).toBe(true);
  expect(withChoices(trigger, parseChoices({ ...trigger, message: 'Deploy' }), NOW).confirmed).toBe(false);
});

describe('the lifting of a limit', () => {
  const told = (sessions, usage, from, now) =>
    liftNotices(liftedBetween(sessions, viewOf(sessions, usage), from, now)).map(({ title, body }) => [
      words.say(title),
      words.say(body),
    ]);

  test('is told once for each account', () => {
    const sessions = [limited({ id: 'a' }), limited({ id: 'b' }), limited({ resetsAt: iso(RESET + HOUR) })];
    expect(told(sessions, [], NOW, RESET)).toEqual([
      ['Claude Code · The usage limit has lifted', '2 sessions can go on: shop-api'],
    ]);
    expect(told(sessions, [], RESET, RESET + MINUTE)).toEqual([]);
  });

  test('waits for another window of the account that is spent', () => {
    const weekly = [gauge(RESET + DAY, 100)];
    expect(told([limited()], weekly, NOW, RESET + HOUR)).toEqual([]);
    expect(told([limited()], weekly, RESET + HOUR, RESET + DAY)).toHaveLength(1);
  });

  test('is not told of a session that continues by itself', () => {
    expect(told([limited({ open: true, autoContinue: 'armed' })], [], NOW, RESET)).toEqual([]);
  });

  test('is left to the run where a trigger takes the session up', () => {
    expect(told([limited({ trigger: { resumesAt: iso(DUE), startedTurn: false } })], [], NOW, RESET)).toEqual([]);
  });
});
