import type { UsageWindow } from '../snapshot.ts';
import { HOUR, MINUTE } from '../time.ts';

/** The first burst of a window says little about the rest of it. */
const LEAST_USED_PERCENT = 25;
const LEAST_SHARE_GONE = 0.02;

/** The present pace is that over this share of a window's length: half an hour of five. */
const RECENT_SHARE = 0.1;
const MOST_FIGURES = 30;

/** Keeps the recent figures of one usage window, to tell its present pace. */
export class Pace {
  private figures: { at: number; percent: number }[] = [];
  private reset = 0;

  /** Takes in the newest figure, and gives it back with its pace. */
  addTo(usage: UsageWindow): UsageWindow {
    const [reset, at, length] = [Date.parse(usage.resetsAt), Date.parse(usage.at), usage.minutes * MINUTE];
    const span = length * RECENT_SHARE;
    // A reset's time wavers a little from one figure to the next.
    const isNewWindow = Math.abs(reset - this.reset) > span || usage.usedPercent < (this.figures.at(-1)?.percent ?? 0);
    if (isNewWindow) this.figures = [];
    this.reset = reset;
    const newest = { at, percent: usage.usedPercent };
    if (at - (this.figures.at(-1)?.at ?? 0) >= span / MOST_FIGURES) this.figures.push(newest);
    const from = at - span;
    const first = this.figures.findLastIndex((figure) => figure.at <= from);
    if (first < 0) return usage;
    this.figures.splice(0, first);
    const [before = newest, after = newest] = this.figures;
    const then = before.percent + ((after.percent - before.percent) * (from - before.at)) / (after.at - before.at);
    return { ...usage, percentPerHour: ((usage.usedPercent - then) * HOUR) / span };
  }
}

/**
 * When a window will be spent at its present pace, or with none known, at the pace since it began.
 * Null if it lasts until its reset, or that cannot be told.
 */
export function runsOutAt(
  { minutes, usedPercent, resetsAt, at, percentPerHour }: UsageWindow,
  now: number,
): number | null {
  const [reset, measured, length] = [Date.parse(resetsAt), Date.parse(at), minutes * MINUTE];
  const gone = measured - (reset - length);
  if (usedPercent < LEAST_USED_PERCENT || usedPercent >= 100 || gone < length * LEAST_SHARE_GONE) return null;
  const end =
    measured + (100 - usedPercent) * (percentPerHour === undefined ? gone / usedPercent : HOUR / percentPerHour);
  // A time that has passed with no newer figure shows that the pace did not hold.
  return end > now && end < reset ? Math.round(end) : null;
}
