import { setTimeout as delay } from 'node:timers/promises';
import type { Thresholds } from '../../core/state/thresholds.ts';
import type { SourceMonitor } from './source-monitor.ts';

/** When the next pending verdict will have stood long enough; Infinity if none is pending. */
export const nextDue = (source: SourceMonitor): number =>
  Math.min(...[...source.threads.values()].map(({ tracker }) => tracker.due ?? Infinity));

/** Reads a source from nothing. Evidence that is only a moment old gets that moment to be contradicted. */
export async function firstLook(source: SourceMonitor, thresholds: Thresholds): Promise<void> {
  await source.look('all', thresholds, false);
  const waiting = [...source.threads.values()].filter(({ file, tracker }) => file && tracker.due !== null);
  if (nextDue(source) === Infinity) return;
  await delay(Math.max(0, ...waiting.map(({ tracker }) => (tracker.due ?? 0) - Date.now())));
  await source.look('live', thresholds, true);
}
