import { parentPort, workerData } from 'node:worker_threads';
import type { Source } from '../../core/snapshot.ts';
import { onlyLook } from '../monitor/first-look.ts';
import { SourceMonitor } from '../monitor/source-monitor.ts';
import { loadSettings } from '../store/settings-file.ts';

/** Reads one folder from nothing, and posts those of its sessions that were asked for, whatever their age. */
async function look({ spec, ids }: { spec: Source; ids: string[] }): Promise<void> {
  const monitor = new SourceMonitor(spec, { isPinned: (id) => ids.includes(id) });
  await onlyLook(monitor, (await loadSettings()).settings.thresholds);
  const part = monitor.part();
  parentPort?.postMessage({ ...part, sessions: part.sessions.filter(({ id }) => ids.includes(id)) });
}

void look(workerData);
