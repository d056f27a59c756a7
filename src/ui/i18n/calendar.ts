import { DAY, HOUR, MINUTE, SECOND } from '../../core/time.ts';

export type Amount = [count: number, unit: 'day' | 'hour' | 'minute' | 'second'];

const withRest = (large: Amount, rest: Amount): Amount[] => (rest[0] > 0 ? [large, rest] : [large]);

/** A duration in its one or two largest units. */
export function largestUnits(duration: number): Amount[] {
  const whole = (unit: number, within = Infinity): number => Math.floor((Math.max(0, duration) % within) / unit);
  if (duration < MINUTE) return [[whole(SECOND), 'second']];
  if (duration < HOUR) return [[whole(MINUTE), 'minute']];
  if (duration < DAY) return withRest([whole(HOUR), 'hour'], [whole(MINUTE, HOUR), 'minute']);
  return withRest([whole(DAY), 'day'], [whole(HOUR, DAY), 'hour']);
}

/** Never in days, because "2 days" of agent time would read as two working days. */
export function hoursAndMinutes(duration: number): Amount[] {
  if (duration > 0 && duration < MINUTE) return largestUnits(Math.max(duration, SECOND));
  const minutes = Math.round(duration / MINUTE);
  return minutes < 60 ? [[minutes, 'minute']] : withRest([Math.floor(minutes / 60), 'hour'], [minutes % 60, 'minute']);
}

export const isSameYear = (time: number, now: number): boolean =>
  new Date(time).getFullYear() === new Date(now).getFullYear();

/** How much must be said of a time's day. A weekday is enough only where it cannot be taken for another. */
export function dayToName(time: number, now: number): 'none' | 'weekday' | 'date' {
  const midnight = (moment: number): number => new Date(moment).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(time) - midnight(now)) / DAY);
  return days === 0 ? 'none' : Math.abs(days) <= 3 ? 'weekday' : 'date';
}
