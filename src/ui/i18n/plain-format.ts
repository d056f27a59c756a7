import { DAY, formatDuration, MINUTE, SECOND } from '../../core/time.ts';
import type { Format } from './format.ts';

export type LocaleFormat = Omit<Format, 'providerName' | 'say'>;

const timeOfDay = (time: number): string => new Date(time).toTimeString().slice(0, 5);
const day = (time: number): string => new Date(time).toDateString().slice(0, 10).replace(' 0', ' ');
const grouped = (digits: string): string => digits.replace(/\B(?=(\d{3})+(\.|$))/g, ',');

function hours(duration: number): string {
  if (duration > 0 && duration < MINUTE) return formatDuration(Math.max(duration, SECOND));
  const minutes = Math.round(duration / MINUTE);
  const whole = Math.floor(minutes / 60);
  return [whole > 0 && `${whole} h`, (whole === 0 || minutes % 60 > 0) && `${minutes % 60} min`]
    .filter(Boolean)
    .join(' ');
}

function roughly(count: number): string {
  const rounded = Number(count.toPrecision(3));
  const step = Math.min(4, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${Number((rounded / 1000 ** step).toPrecision(3))}${['', 'K', 'M', 'B', 'T'][step]}`;
}

/** The command's English. `Intl` would add 20 ms to its start. */
export const plainFormat: LocaleFormat = {
  timeOfDay,
  day,
  clock: (time, now) => (Math.abs(time - now) < DAY ? timeOfDay(time) : `${day(time)} ${timeOfDay(time)}`),
  duration: formatDuration,
  hours,
  number: String,
  roughly,
  percent: (value) => `${Math.round(value)}%`,
  dollars: (value) => `$${grouped(value.toFixed(2))}`,
  count: (count, { one, other }) => ((count === 1 && one) || other).replace('#', String(count)),
  list: (items) => items.join(', '),
};
