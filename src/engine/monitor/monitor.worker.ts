import { parentPort } from 'node:worker_threads';
import { Monitor } from './monitor.ts';
import type { FromMonitor, ToMonitor } from './monitor-thread.ts';

const monitors = new Map<number, Monitor>();
const send = (message: FromMonitor): void => parentPort?.postMessage(message);

parentPort?.on('message', (message: ToMonitor) => {
  const { id } = message;
  switch (message.do) {
    case 'start':
      monitors.set(
        id,
        new Monitor(message.source, message.thresholds, {
          onUpdate: (update) => send({ id, update }),
          onWake: () => send({ id }),
        }),
      );
      break;
    case 'set':
      monitors.get(id)?.setThresholds(message.thresholds);
      break;
    case 'refresh':
      monitors.get(id)?.refresh();
      break;
    case 'close':
      monitors.get(id)?.close();
      monitors.delete(id);
  }
});
