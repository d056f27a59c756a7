import type { UsageWindow } from './snapshot.ts';
import type { RateWindow } from './state/events.ts';
import { iso } from './time.ts';

export interface UsageReport {
  windows: RateWindow[];
  at: number;
}

export const WINDOW_MINUTES: Record<UsageWindow['window'], number> = { 'five-hour': 5 * 60, weekly: 7 * 24 * 60 };

/** The newest figure for each window. A window's length is sometimes reported a minute short. */
export function gaugesOf(reports: UsageReport[]): UsageWindow[] {
  const figures = reports.flatMap(({ windows, at }) => windows.map((window) => ({ ...window, at })));
  figures.sort((a, b) => b.at - a.at);
  return (['five-hour', 'weekly'] as const).flatMap((window) => {
    const figure = figures.find(({ minutes }) => Math.abs(minutes - WINDOW_MINUTES[window]) <= 1);
    return figure
      ? [{ window, usedPercent: figure.usedPercent, resetsAt: iso(figure.resetsAt), at: iso(figure.at) }]
      : [];
  });
}
