import fc from 'fast-check';
import { expect, test } from 'vitest';
import { updateAttempt } from '../../../src/core/auto-resume/ledger.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/core/time.ts';
import { gauge, ledgerOf, limited, NOW, tick, triggerFor, viewOf } from './support.ts';

const WINDOW = 5 * HOUR + 7 * SECOND;
const nextReset = (time) => NOW + (Math.floor((time - NOW) / WINDOW) + 1) * WINDOW;

const happening = fc.record({
  kind: fc.constantFrom('run', 'run', 'sleep', 'relaunch', 'clock', 'limit', 'limit', 'prompt'),
  minutes: fc.oneof(
    fc.integer({ min: 1, max: 400 }),
    fc.integer({ min: 1, max: 30 }),
    fc.integer({ min: 400, max: 3000 }),
  ),
  skew: fc.constantFrom(0, 0, -DAY, -2 * HOUR, -MINUTE, MINUTE, 2 * HOUR, DAY),
  which: fc.constantFrom('a', 'b'),
});

/** The server keeps true time. The scheduler sees only the machine's clock, and only while it runs. */
function liveAMonth(happenings) {
  const atRest = (id) => limited({ id, reason: 'done', resetsAt: null });
  const sessions = { a: atRest('a'), b: atRest('b'), every: atRest('every'), timed: atRest('timed') };
  const modes = { every: 'every-reset', timed: 'interval' };
  let ledger = ledgerOf(
    ...Object.values(sessions).map((one) =>
      triggerFor(one, { mode: modes[one.id] ?? 'after-reset', hours: 7 }, one.id),
    ),
  );
  let [time, skew, lastTimed] = [NOW, 0, NOW];
  const fired = new Set();

  function runAWhile() {
    const shownReset = nextReset(time);
    const view = () => viewOf(Object.values(sessions), [gauge(shownReset)]);
    const clock = time + skew;
    const waiting = ledger.triggers.find(({ id }) => id === 'every').awaited;
    const owed = Object.values(sessions).filter(
      ({ resetsAt }) => resetsAt && Date.parse(resetsAt) + 65 * SECOND <= clock,
    );
    const sent = [];
    for (let ticks = 0; ticks < 7; ticks++, time += 5 * SECOND) {
      const attempt = tick(ledger, view(), time + skew, true);
      if (!attempt) continue;
      expect(fired.has(attempt.id), `${attempt.id} fired twice`).toBe(false);
      fired.add(attempt.id);
      sent.push(attempt.sessionId);
      const reset = Number(/reset (\d+)/.exec(attempt.id)?.[1] ?? 0);
      expect(reset).toBeLessThanOrEqual(time + skew);
      sessions[attempt.sessionId] = atRest(attempt.sessionId);
      updateAttempt(ledger, attempt.id, { outcome: 'ended', resumed: true, endedAt: time + skew });
    }
    for (const { uid, resetsAt } of owed) expect(fired).toContain(`${uid} reset ${Date.parse(resetsAt)}`);
    if (waiting !== null && waiting + 65 * SECOND <= clock) expect(sent).toContain('every');
    if (clock - lastTimed >= 7 * HOUR) expect(sent).toContain('timed');
    lastTimed = sent.includes('timed') ? time + skew : Math.min(lastTimed, time + skew);
  }

  for (let index = 0; time < NOW + 30 * DAY; index++) {
    const { kind, minutes, which, ...happened } = happenings[index % happenings.length];
    if (kind === 'clock') skew = happened.skew;
    else if (kind === 'limit') sessions[which] = limited({ id: which }, nextReset(time));
    else if (kind === 'prompt') sessions[which] = atRest(which);
    else if (kind === 'relaunch') ledger = JSON.parse(JSON.stringify(ledger));
    const until = time + minutes * MINUTE;
    if (kind === 'run') for (; time < until; time += 45 * MINUTE) runAWhile();
    else time = until;
  }
  return fired.size;
}

test('a month of sleeps, relaunches and clock changes fires each reset at most once, and misses none', () => {
  let fired = 0;
  const months = Number(process.env.FUZZ_RUNS ?? 40);
  fc.assert(
    fc.property(fc.array(happening, { minLength: 60, maxLength: 120 }), (happenings) => {
      fired += liveAMonth(happenings);
    }),
    { numRuns: months },
  );
  expect(fired).toBeGreaterThan(months * 50);
});
