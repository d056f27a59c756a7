import type { UsageWindow } from './snapshot.ts';
import { iso } from './time.ts';

export interface RateWindow {
  minutes: number;
  usedPercent: number;
  resetsAt: number;
}

export interface UsageReport {
  windows: RateWindow[];
  at: number;
}

/** How full a session's context was, as its CLI told a status line command. */
export interface NotedContext {
  percent: number;
  at: number;
}

/** What `agent-island statusline` has noted for one source. `contexts` is by session id. */
export interface NotedUsage extends UsageReport {
  contexts?: Record<string, NotedContext>;
}

export const WINDOW_MINUTES = { 'five-hour': 5 * 60, weekly: 7 * 24 * 60 };

/** A window's length is sometimes reported a minute short. */
function named(length: number): Pick<UsageWindow, 'window' | 'minutes'> {
  const minutes = length % 60 === 59 ? length + 1 : length;
  const usual = Object.entries(WINDOW_MINUTES).find(([, known]) => Math.abs(known - minutes) <= 1);
  return usual ? { window: usual[0], minutes: usual[1] } : { window: `${minutes}-minute`, minutes };
}

/** The newest figure for each window, the shortest window first. */
export function gaugesOf(reports: UsageReport[]): UsageWindow[] {
  const gauges = new Map<string, UsageWindow>();
  for (const { windows, at } of reports.toSorted((a, b) => b.at - a.at)) {
    for (const { minutes, usedPercent, resetsAt } of windows) {
      const name = named(minutes);
      if (minutes <= 0 || gauges.has(name.window)) continue;
      gauges.set(name.window, { ...name, usedPercent, resetsAt: iso(resetsAt), at: iso(at) });
    }
  }
  return [...gauges.values()].sort((a, b) => a.minutes - b.minutes);
}
