import type { PartUpdate } from '../../core/combine.ts';
import { failure } from '../../core/messages/message.ts';
import type { Source } from '../../core/snapshot.ts';
import type { Thresholds } from '../../core/state/thresholds.ts';
import { startWorker } from '../../system/start-worker.ts';
import { NO_NEWS } from './local-monitors.ts';
import type { MonitorHandle, MonitorListener } from './monitor.ts';

export type ToMonitor = { id: number } & (
  | { do: 'start'; source: Source; thresholds: Thresholds }
  | { do: 'set'; thresholds: Thresholds }
  | { do: 'refresh' | 'close' }
);
export type FromMonitor = { id: number; update?: PartUpdate };

export type StartMonitor = (source: Source, thresholds: Thresholds, listener: MonitorListener) => MonitorHandle;

/** A thread that runs monitors, so that a slow disk or a long line never holds up the caller. */
export function openMonitorThread(onFailure: (error: Error) => void): { start: StartMonitor; close(): void } {
  // A monitor keeps little, and a small young generation keeps the idle app light.
  const worker = startWorker('monitor', { resourceLimits: { maxYoungGenerationSizeMb: 3 } });
  const listeners = new Map<number, MonitorListener>();
  const send = (message: ToMonitor): void => worker.postMessage(message);
  let nextId = 0;
  let isOver = false;
  const fail = (error: Error): void => {
    if (isOver) return;
    isOver = true;
    onFailure(error);
    // Whoever waits for a first result must not wait for ever.
    for (const listener of listeners.values()) listener.onUpdate(NO_NEWS);
  };
  worker.on('error', fail);
  worker.on('exit', (status) => fail(failure({ code: 'thread-ended', status })));
  worker.on('message', ({ id, update }: FromMonitor) =>
    update ? listeners.get(id)?.onUpdate(update) : listeners.get(id)?.onWake?.(),
  );
  return {
    start(source, thresholds, listener) {
      const id = nextId++;
      listeners.set(id, listener);
      if (isOver) listener.onUpdate(NO_NEWS);
      send({ id, do: 'start', source, thresholds });
      return {
        setThresholds: (changed) => send({ id, do: 'set', thresholds: changed }),
        refresh: () => send({ id, do: 'refresh' }),
        close() {
          listeners.delete(id);
          send({ id, do: 'close' });
        },
      };
    },
    close() {
      isOver = true;
      void worker.terminate();
    },
  };
}
