import { onTestFinished, vi } from 'vitest';
import { periodEnding } from '../../src/core/report/period.ts';
import { MINUTE } from '../../src/core/time.ts';
import { takeReport } from '../../src/engine/report/take-report.ts';
import { scratchHome } from './home.ts';

export const DATE = '2025-06-10';

/** A local time on `DATE`, or some days from it. */
export function time(clock, daysLater = 0) {
  const date = new Date(`${DATE}T${clock}`);
  return date.setDate(date.getDate() + daysLater);
}

export const minutes = ({ working, waiting, stopped }) => ({
  working: working / MINUTE,
  waiting: waiting / MINUTE,
  stopped: stopped / MINUTE,
});

/** A scratch home whose made-up sessions write at the time that `at` last set. */
export function historyHome(extraEnv = {}) {
  const home = scratchHome(extraEnv);
  vi.useFakeTimers({ toFake: ['Date'], now: time('00:00') });
  for (const [name, value] of Object.entries(home.env)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
  });
  const at = (clock, daysLater = 0) => void vi.setSystemTime(time(clock, daysLater));
  return {
    ...home,
    at,
    /** One finished turn, of at most half an hour. */
    turn(session, from, to, daysLater = 0) {
      at(from, daysLater);
      session.prompt();
      at(to, daysLater);
      return session.finish();
    },
    report: ({ now = time('23:59'), lastDay = now, days = 1, homes = [], live = [], prices = [] } = {}) =>
      takeReport({ period: periodEnding(lastDay, days), now, homes, live, prices }, () => {}),
  };
}
