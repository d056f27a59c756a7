import { MINUTE } from './time.ts';

export interface ProcessInfo {
  pid: number;
  parent: number;
  /** Null when unknown, or when the clock has been set back past it. */
  startedAt: number | null;
  /** The kernel's own measure of the start, where it has one that no clock change moves. */
  startTicks: string | null;
  tty: string | null;
  command: string;
}

/** A parent that is younger than its child is a reused pid. */
export function descendantsOf(processes: ProcessInfo[], pids: number[]): ProcessInfo[] {
  const family = new Set(processes.filter((entry) => pids.includes(entry.pid)));
  for (const parent of family) {
    for (const entry of processes) {
      if (entry.parent === parent.pid && (entry.startedAt ?? Infinity) >= (parent.startedAt ?? 0)) family.add(entry);
    }
  }
  return [...family].filter((entry) => !pids.includes(entry.pid));
}

/** A process as some file remembers it. */
export interface ProcessClaim {
  pid: number;
  startTicks: string | null;
  /** A moment at which it ran. */
  runningAt: number | null;
}

/** Pids are reused. A process that began well after the claim was made is another one. */
export function matchesClaim(process: ProcessInfo, claim: ProcessClaim): boolean {
  if (process.startTicks !== null && claim.startTicks !== null) return process.startTicks === claim.startTicks;
  return (process.startedAt ?? 0) <= (claim.runningAt ?? Infinity) + MINUTE;
}

const START_TIME_ERROR = 2000;

/** A start that lies in the future only shows that the clock was set back. */
export const believableStart = (start: number, now: number): number | null =>
  start <= now + START_TIME_ERROR ? start : null;

/** Start times are good to about a second, so these two leave room for that. */
export const surelyStartedAfter = (start: number | null, time: number): boolean =>
  start !== null && start > time + START_TIME_ERROR;
export const mayHaveStartedAfter = (start: number | null, time: number): boolean =>
  start !== null && start > time - START_TIME_ERROR;
