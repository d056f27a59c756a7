import { parentPort, workerData } from 'node:worker_threads';
import { firstLook } from '../monitor/first-look.ts';
import { SourceMonitor } from '../monitor/source-monitor.ts';
import type { SourceSpec } from '../providers/provider.ts';
import { loadSettings } from '../store/settings-file.ts';

/** Reads one folder from nothing, and posts those of its sessions that were asked for, whatever their age. */
async function look({ spec, ids }: { spec: SourceSpec; ids: string[] }): Promise<void> {
  const monitor = new SourceMonitor(
    spec,
    () => {},
    (id) => ids.includes(id),
  );
  await firstLook(monitor, (await loadSettings()).settings.thresholds).finally(() => monitor.signals.close());
  const part = monitor.part();
  parentPort?.postMessage({ ...part, sessions: part.sessions.filter(({ id }) => ids.includes(id)) });
}

void look(workerData);
