import { setTimeout as delay } from 'node:timers/promises';
import type { Thresholds } from '../../core/state/thresholds.ts';
import type { SourceMonitor } from './source-monitor.ts';

/** Reads a source from nothing. Evidence that is only a moment old gets that moment to be contradicted. */
export async function firstLook(monitor: SourceMonitor, thresholds: Thresholds): Promise<void> {
  await monitor.look({ all: true }, thresholds);
  const unsettled = [...monitor.sessions.values()].filter(({ tracker }) => tracker.due !== null);
  const waits = unsettled.map(({ reading, tracker }) => (reading ? (tracker.due ?? 0) - Date.now() : 0));
  if (waits.length > 0) {
    await delay(Math.max(0, ...waits));
    await monitor.look({ live: true }, thresholds, true);
  }
  await monitor.keeper.vitals.settled();
  if (monitor.keeper.stale.size > 0) await monitor.look({}, thresholds, true);
}

/** For a reader that will not look again: it also waits to learn what each request asks. */
export async function onlyLook(monitor: SourceMonitor, thresholds: Thresholds): Promise<void> {
  try {
    await firstLook(monitor, thresholds);
    if (await monitor.keeper.requests.settled()) await monitor.look({}, thresholds, true);
  } finally {
    monitor.close();
  }
}
