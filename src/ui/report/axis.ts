import type { Day, Report, Stretch } from '../../core/report/report.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../core/time.ts';
import type { Words } from '../i18n/words.ts';

/** Today's axis is shorter, since the hours that would fill it up are still to come. */
const SHORTEST = { past: 4 * HOUR, today: 2 * HOUR };
const STEPS_IN_HOURS = [1, 2, 3, 4, 6, 12, 24, 48];

export interface Axis {
  from: number;
  to: number;
  ticks: { at: number; label: string }[];
}

/** For any day, in milliseconds of the clock on the wall. */
export const dayAxis = (words: Words): Axis => ({
  from: 0,
  to: DAY,
  ticks: [0, 6, 12, 18].map((hour) => ({
    at: hour * HOUR,
    label: words.timeOfDay(new Date(2001, 0, 1, hour).getTime()),
  })),
});

function wallTime(time: number): number {
  const date = new Date(time);
  return date.getHours() * HOUR + date.getMinutes() * MINUTE + date.getSeconds() * SECOND;
}

/** A day's stretches on that axis. Where the clocks change, a day is not as long as its axis. */
export const onDayAxis = (day: Day): Stretch[] =>
  day.stretches.map(({ kind, from, to }) => {
    if (day.to - day.from === DAY) return { kind, from: from - day.from, to: to - day.from };
    return { kind, from: wallTime(from), to: Math.max(wallTime(from), to === day.to ? DAY : wallTime(to)) };
  });

/** The whole hours in which anything happened, so that a morning's work is not squeezed beside an empty night. */
export function axisOf(words: Words, report: Report, mostTicks: number): Axis {
  const times = (report.lanes ?? []).flatMap(({ stretches, marks }) => [
    ...stretches.slice(0, 1).map(({ from }) => from),
    ...stretches.slice(-1).map(({ to }) => to),
    ...marks.map(({ at }) => at),
  ]);
  if (report.now < report.to) times.push(report.now);
  const hoursIn = (time: number): number => (time - report.from) / HOUR;
  const first = report.from + HOUR * Math.floor(hoursIn(times.reduce((a, b) => Math.min(a, b), report.to)));
  const last = report.from + HOUR * Math.ceil(hoursIn(times.reduce((a, b) => Math.max(a, b), report.from)));
  const shortest = report.now < report.to ? SHORTEST.today : SHORTEST.past;
  const to = Math.min(report.to, Math.max(last, first + shortest));
  const from = Math.max(report.from, Math.min(first, to - shortest));
  const step = STEPS_IN_HOURS.find((hours) => (to - from) / HOUR / hours <= mostTicks) ?? 48;
  const ticks: Axis['ticks'] = [];
  for (let at = from; at < to; at += HOUR) {
    const hour = new Date(at).getHours();
    if (hour % step === 0)
      ticks.push({ at, label: hour === 0 && report.days.length > 1 ? words.weekday(at) : words.timeOfDay(at) });
  }
  return { from, to, ticks };
}
