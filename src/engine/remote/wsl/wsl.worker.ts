import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { ROOTS } from '../../../core/roots.ts';
import { combine, PROVIDERS } from '../../../core/snapshot.ts';
import type { Thresholds } from '../../../core/state/thresholds.ts';
import { MINUTE } from '../../../core/time.ts';
import { namesIn, statOf } from '../../../system/files.ts';
import { firstLook } from '../../monitor/first-look.ts';
import { SourceMonitor } from '../../monitor/source-monitor.ts';

/** How many old transcripts each round checks. Each is a trip to the virtual machine. */
const SWEEP = 100;
/** Rounds are never this far apart while the machine is awake. */
const SLEEP_GAP = MINUTE;

const { top, host } = workerData as { top: string; host: string };
const sources = new Map<string, SourceMonitor>();
let lookedAt = Date.now();

function findSources(): void {
  const users = namesIn(join(top, 'home')) ?? [];
  for (const home of [...users.map((user) => join(top, 'home', user)), join(top, 'root')]) {
    for (const provider of PROVIDERS) {
      const root = join(home, ROOTS[provider].defaultRoot);
      if (sources.has(root) || !statOf(root)?.isDirectory()) continue;
      sources.set(root, new SourceMonitor({ provider, root, account: null, host }, () => {}));
    }
  }
}

// One look for each message, and none in between.
parentPort?.on('message', async (thresholds: Thresholds) => {
  const hasSlept = Math.abs(Date.now() - lookedAt) > SLEEP_GAP;
  lookedAt = Date.now();
  findSources();
  await Promise.all(
    [...sources.values()].map((source) => {
      if (hasSlept) for (const { tracker } of source.threads.values()) tracker.wake(lookedAt);
      source.index.sweep(SWEEP);
      return firstLook(source, thresholds);
    }),
  );
  parentPort?.postMessage(combine([...sources.values()].map((source) => source.part())));
});
