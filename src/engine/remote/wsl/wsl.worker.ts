import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { combine } from '../../../core/combine.ts';
import { sourceAt } from '../../../core/snapshot.ts';
import type { Thresholds } from '../../../core/state/thresholds.ts';
import { hasSlept, MINUTE } from '../../../core/time.ts';
import { namesIn, statOf } from '../../../system/files.ts';
import { firstLook } from '../../monitor/first-look.ts';
import { SourceMonitor } from '../../monitor/source-monitor.ts';
import { PROVIDERS } from '../../providers/index.ts';

/** Rounds are never this far apart while the machine is awake. */
const LONGEST_REST = MINUTE;

const { top, host } = workerData as { top: string; host: string };
const sources = new Map<string, SourceMonitor>();
let lookedAt = Date.now();

function findSources(): void {
  const users = namesIn(join(top, 'home')) ?? [];
  for (const home of [...users.map((user) => join(top, 'home', user)), join(top, 'root')]) {
    for (const provider of PROVIDERS) {
      const root = provider.rootIn({}, home);
      if (sources.has(root) || !statOf(root)?.isDirectory()) continue;
      sources.set(root, new SourceMonitor(sourceAt(provider.id, root, null, host)));
    }
  }
}

// One look for each message, and none in between.
parentPort?.on('message', async (thresholds: Thresholds) => {
  const hasWoken = hasSlept(lookedAt, Date.now(), LONGEST_REST);
  lookedAt = Date.now();
  findSources();
  await Promise.all(
    [...sources.values()].map((source) => {
      if (hasWoken) source.wake(lookedAt);
      return firstLook(source, thresholds);
    }),
  );
  parentPort?.postMessage(combine([...sources.values()].map((source) => source.part())));
});
