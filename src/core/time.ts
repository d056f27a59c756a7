export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const iso = (time: number): string => new Date(time).toISOString();

export function formatDuration(duration: number): string {
  const whole = (unit: number, within = Number.POSITIVE_INFINITY): number =>
    Math.floor((Math.max(0, duration) % within) / unit);
  const pair = (large: string, count: number, unit: string): string => (count ? `${large} ${count} ${unit}` : large);
  if (duration < MINUTE) return `${whole(SECOND)} s`;
  if (duration < HOUR) return `${whole(MINUTE)} min`;
  if (duration < DAY) return pair(`${whole(HOUR)} h`, whole(MINUTE, HOUR), 'min');
  return pair(`${whole(DAY)} d`, whole(HOUR, DAY), 'h');
}

/** Local time of day, as `05:00`. */
export const timeOfDay = (time: number): string => new Date(time).toTimeString().slice(0, 5);

/** Local `05:00`, with the date when it is a day or more away. */
export const formatClock = (time: number, now: number): string =>
  Math.abs(time - now) < DAY ? timeOfDay(time) : `${new Date(time).toDateString().slice(0, 10)} ${timeOfDay(time)}`;

/** A timer does not count time asleep, so one that is this late by the wall clock has slept. */
const SLEEP_GAP = 10 * SECOND;

/** Whether the machine slept, or its clock was changed, between two moments that should be at most `usualGap` apart. */
export const hasSlept = (before: number, now: number, usualGap: number): boolean =>
  now - before < -SECOND || now - before > usualGap + SLEEP_GAP;
