export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const iso = (time: number): string => new Date(time).toISOString();

/** Local time of day, as `05:00`. */
export const timeOfDay = (time: number): string => new Date(time).toTimeString().slice(0, 5);

/** A timer does not count time asleep, so one that is this late by the wall clock has slept. */
const SLEEP_GAP = 10 * SECOND;

/** Whether the machine slept, or its clock was changed, between two moments that should be at most `usualGap` apart. */
export const hasSlept = (before: number, now: number, usualGap: number): boolean =>
  now - before < -SECOND || now - before > usualGap + SLEEP_GAP;
