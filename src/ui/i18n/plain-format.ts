import { type Amount, dayToName, hoursAndMinutes, isSameYear, largestUnits } from './calendar.ts';
import type { LocaleFormat } from './format.ts';

const UNITS: Record<Amount[1], string> = { day: 'd', hour: 'h', minute: 'min', second: 's' };

const amounts = (parts: Amount[]): string => parts.map(([count, unit]) => `${count} ${UNITS[unit]}`).join(' ');
const weekday = (time: number): string => new Date(time).toDateString().slice(0, 3);
const day = (time: number, now: number): string =>
  new Date(time)
    .toDateString()
    .slice(0, isSameYear(time, now) ? 10 : undefined)
    .replace(' 0', ' ');

function roughly(count: number): string {
  const rounded = Number(count.toPrecision(3));
  const step = Math.min(4, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${Number((rounded / 1000 ** step).toPrecision(3))}${['', 'K', 'M', 'B', 'T'][step]}`;
}

/** The command's English. `Intl` would slow its start, so `isHour12` is asked only when a time is written. */
export function plainFormat(isHour12: () => boolean): LocaleFormat {
  let hour12: boolean | undefined;
  function timeOfDay(time: number): string {
    const date = new Date(time);
    const digits = date.toTimeString().slice(0, 5);
    hour12 ??= isHour12();
    return hour12 ? `${date.getHours() % 12 || 12}${digits.slice(2)} ${date.getHours() < 12 ? 'AM' : 'PM'}` : digits;
  }
  return {
    timeOfDay,
    day,
    weekday,
    clock(time, now) {
      const named = dayToName(time, now);
      return named === 'none'
        ? timeOfDay(time)
        : `${named === 'date' ? day(time, now) : weekday(time)} ${timeOfDay(time)}`;
    },
    duration: (duration) => amounts(largestUnits(duration)),
    hours: (duration) => amounts(hoursAndMinutes(duration)),
    number: String,
    roughly,
    percent: (value) => `${Math.round(value)}%`,
    dollars: (value) => `$${value.toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ',')}`,
    count: (count, { one, other }) => ((count === 1 && one) || other).replace('#', String(count)),
    list: (items) => items.join(', '),
  };
}
