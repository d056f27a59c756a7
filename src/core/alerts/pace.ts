import type { UsageWindow } from '../snapshot.ts';
import { MINUTE } from '../time.ts';

/** The first burst of a window says little about the rest of it. */
const LEAST_USED_PERCENT = 25;
const LEAST_SHARE_GONE = 0.02;

/** When a window will be spent at the pace since it began. Null if it lasts until its reset, or that cannot be told. */
export function runsOutAt({ minutes, usedPercent, resetsAt, at }: UsageWindow, now: number): number | null {
  const [reset, measured, length] = [Date.parse(resetsAt), Date.parse(at), minutes * MINUTE];
  const gone = measured - (reset - length);
  if (usedPercent < LEAST_USED_PERCENT || usedPercent >= 100 || gone < length * LEAST_SHARE_GONE) return null;
  const end = measured + (gone * (100 - usedPercent)) / usedPercent;
  // A time that has passed with no newer figure shows that the pace did not hold.
  return end > now && end < reset ? Math.round(end) : null;
}
