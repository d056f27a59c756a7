import { DAY } from '../time.ts';

export const MAX_DAYS = 3660;
/** A session that does not go on within this long was abandoned. Any night is shorter. */
export const ABANDONED_AFTER = DAY;
const MOST_DAYS_WITH_LANES = 7;

/** Whole local days. */
export interface Period {
  from: number;
  to: number;
  /** The start of each day, and then `to`. */
  edges: number[];
}

/** Local midnight, some days after the day of `time`. Days are not all 24 hours long. */
export function dayStart(time: number, daysLater = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

export function periodEnding(lastDay: number, days: number): Period {
  const edges = Array.from({ length: days + 1 }, (_, index) => dayStart(lastDay, index + 1 - days));
  return { from: edges[0] as number, to: edges[days] as number, edges };
}

/** Whether the period is short enough to draw by session. */
export const hasLanes = ({ edges }: Period): boolean => edges.length - 1 <= MOST_DAYS_WITH_LANES;

/** The local date, as `2027-01-02`. */
export function dateOf(time: number): string {
  const date = new Date(time);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => `${part}`.padStart(2, '0')).join('-');
}

/** The index of the day that holds a time within the period. */
export function dayIndex({ edges }: Period, time: number): number {
  let [low, high] = [0, edges.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (time < (edges[middle] as number)) high = middle;
    else low = middle;
  }
  return low;
}
