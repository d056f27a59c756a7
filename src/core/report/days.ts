import { dateOf, dayIndex, type Period } from './period.ts';
import type { Activity, Day, Spending } from './report.ts';
import { noTime, Overlay } from './stretches.ts';
import type { Timeline } from './timeline.ts';

type DayTime = Omit<Day, keyof Spending>;

/** Each day's time up to `until`, both on the clock and added up over the sessions. */
export function daysOf(timelines: Timeline[], period: Period, until: number): DayTime[] {
  const days = period.edges.slice(1).map((to, index): DayTime => {
    const from = period.edges[index] as number;
    return { date: dateOf(from), from, to, time: noTime(), sessionTime: noTime(), stretches: [] };
  });
  let day = days[0] as DayTime;
  const byDay =
    (add: (kind: Activity, from: number, to: number) => void) =>
    (kind: Activity, from: number, to: number): void => {
      for (let start = from; start < to; start = day.to) {
        if (start < day.from || start >= day.to) day = days[dayIndex(period, start)] as DayTime;
        add(kind, start, Math.min(to, day.to));
      }
    };
  const clock = new Overlay();
  const addToSessions = byDay((kind, from, to) => {
    day.sessionTime[kind] += to - from;
    clock.add(kind, from, to);
  });
  const addToClock = byDay((kind, from, to) => {
    day.time[kind] += to - from;
    day.stretches.push({ kind, from, to });
  });
  for (const { stretches } of timelines) stretches.sweep(period.from, until, addToSessions);
  clock.sweep(period.from, until, addToClock);
  return days;
}
