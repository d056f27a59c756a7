import { Worker } from 'node:worker_threads';
import { expect, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { LocalMonitors } from '../../../src/engine/monitor/local-monitors.ts';
import { openMonitorThread } from '../../../src/engine/monitor/monitor-thread.ts';
import { startWorker } from '../../../src/system/start-worker.ts';

vi.mock('../../../src/system/start-worker.ts');

test.for([
  ['throws', 'throw new Error("no memory")'],
  ['exits', 'process.exit(1)'],
])('nobody waits for a thread that %s as it starts, then or later', async ([, source]) => {
  vi.mocked(startWorker).mockImplementation(() => new Worker(source, { eval: true }));
  const onFailure = vi.fn();
  const { start } = openMonitorThread(onFailure);
  for (const _ of ['then', 'later'])
    await new LocalMonitors(start, { onUpdate() {}, onWake() {} }).follow(DEFAULT_SETTINGS, []);
  expect(onFailure).toHaveBeenCalledOnce();
});
