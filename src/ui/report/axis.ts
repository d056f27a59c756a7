import type { Report } from '../../core/report/report.ts';
import { HOUR, timeOfDay } from '../../core/time.ts';
import { formatDay } from './words.ts';

const SHORTEST = 4 * HOUR;
const STEPS_IN_HOURS = [1, 2, 3, 4, 6, 12, 24, 48];

export interface Axis {
  from: number;
  to: number;
  ticks: { at: number; label: string }[];
}

/** For the 24 slots of any day. */
export const DAY_AXIS: Axis = {
  from: 0,
  to: 24,
  ticks: [0, 6, 12, 18].map((at) => ({ at, label: `${at}:00`.padStart(5, '0') })),
};

/** The whole hours in which anything happened, so that a morning's work is not squeezed beside an empty night. */
export function axisOf(report: Report, mostTicks: number): Axis {
  const times = (report.lanes ?? []).flatMap(({ stretches, marks }) => [
    ...stretches.slice(0, 1).map(({ from }) => from),
    ...stretches.slice(-1).map(({ to }) => to),
    ...marks.map(({ at }) => at),
  ]);
  if (report.now < report.to) times.push(report.now);
  const hoursIn = (time: number): number => (time - report.from) / HOUR;
  const first = report.from + HOUR * Math.floor(hoursIn(times.reduce((a, b) => Math.min(a, b), report.to)));
  const last = report.from + HOUR * Math.ceil(hoursIn(times.reduce((a, b) => Math.max(a, b), report.from)));
  const to = Math.min(report.to, Math.max(last, first + SHORTEST));
  const from = Math.max(report.from, Math.min(first, to - SHORTEST));
  const step = STEPS_IN_HOURS.find((hours) => (to - from) / HOUR / hours <= mostTicks) ?? 48;
  const ticks: Axis['ticks'] = [];
  for (let at = from; at < to; at += HOUR) {
    const hour = new Date(at).getHours();
    if (hour % step === 0)
      ticks.push({ at, label: hour === 0 && report.days.length > 1 ? formatDay(at).slice(0, 3) : timeOfDay(at) });
  }
  return { from, to, ticks };
}
