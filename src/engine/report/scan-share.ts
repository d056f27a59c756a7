import { causeOf, type Message } from '../../core/messages/message.ts';
import { isMissing } from '../../system/files.ts';
import type { Entry } from './cache.ts';
import { type Job, scanFile } from './scan-file.ts';

/** What the threads of one scan have in common. */
export interface Work {
  jobs: Job[];
  /** In shared memory: the index of the next job, and the bytes read so far. */
  next: Int32Array;
  bytes: BigInt64Array;
}

/** A file that has gone since it was listed has neither an entry nor a cause. */
export interface Scanned {
  path: string;
  entry?: Entry;
  cause?: Message;
}

const BYTES_PER_NOTICE = 4 * 1024 * 1024;

/** Takes one job after another until none is left. */
export async function scanShare({ jobs, next, bytes }: Work, onProgress?: () => void): Promise<Scanned[]> {
  const results: Scanned[] = [];
  let untold = 0;
  function onBytes(count: number): void {
    untold += count;
    if (untold < BYTES_PER_NOTICE) return;
    Atomics.add(bytes, 0, BigInt(untold));
    untold = 0;
    onProgress?.();
  }
  for (let job = jobs[Atomics.add(next, 0, 1)]; job; job = jobs[Atomics.add(next, 0, 1)]) {
    const { path } = job.file;
    try {
      results.push({ path, entry: await scanFile(job, onBytes) });
    } catch (error) {
      results.push({ path, cause: isMissing(error) ? undefined : causeOf(error) });
    }
  }
  return results;
}
