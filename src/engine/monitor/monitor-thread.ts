import type { SnapshotPart } from '../../core/snapshot.ts';
import type { Thresholds } from '../../core/state/thresholds.ts';
import { startWorker } from '../../system/start-worker.ts';
import type { SourceSpec } from '../providers/provider.ts';
import type { MonitorHandle, MonitorListener } from './monitor.ts';

export type ToMonitor = { id: number } & (
  | { do: 'start'; spec: SourceSpec; thresholds: Thresholds }
  | { do: 'set'; thresholds: Thresholds }
  | { do: 'refresh' | 'close' }
);
export type FromMonitor = { id: number; part?: SnapshotPart };

export type StartMonitor = (spec: SourceSpec, thresholds: Thresholds, listener: MonitorListener) => MonitorHandle;

/** A thread that runs monitors, so that a slow disk or a long line never holds up the caller. */
export function openMonitorThread(onFailure: (error: Error) => void): { start: StartMonitor; close(): void } {
  // A monitor keeps little, and a small young generation keeps the idle app light.
  const worker = startWorker('monitor', { resourceLimits: { maxYoungGenerationSizeMb: 3 } });
  const listeners = new Map<number, MonitorListener>();
  const send = (message: ToMonitor): void => worker.postMessage(message);
  let nextId = 0;
  worker.on('error', onFailure);
  worker.on('message', ({ id, part }: FromMonitor) =>
    part ? listeners.get(id)?.onPart(part) : listeners.get(id)?.onWake?.(),
  );
  return {
    start(spec, thresholds, listener) {
      const id = nextId++;
      listeners.set(id, listener);
      send({ id, do: 'start', spec, thresholds });
      return {
        setThresholds: (changed) => send({ id, do: 'set', thresholds: changed }),
        refresh: () => send({ id, do: 'refresh' }),
        close() {
          listeners.delete(id);
          send({ id, do: 'close' });
        },
      };
    },
    close: () => void worker.terminate(),
  };
}
