import { parentPort, workerData } from 'node:worker_threads';
import type { Source } from '../../core/snapshot.ts';
import { onlyLook } from '../monitor/first-look.ts';
import { SourceMonitor } from '../monitor/source-monitor.ts';
import { localSources } from '../providers/sources.ts';
import { loadSettings } from '../settings/settings-file.ts';

/** Reads one folder from nothing, and posts those of its sessions that were asked for, whatever their age. */
async function look({ source, ids }: { source: Source; ids: string[] }): Promise<void> {
  const { settings } = await loadSettings();
  // Only the full list knows which accounts' folders share their sessions.
  const known = localSources(settings.homes).find(({ id }) => id === source.id);
  const monitor = new SourceMonitor(known ?? source, { isPinned: (id) => ids.includes(id) });
  await onlyLook(monitor, settings.thresholds);
  const part = monitor.part();
  parentPort?.postMessage({ ...part, sessions: part.sessions.filter(({ id }) => ids.includes(id)) });
}

void look(workerData);
