import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { startWorker } from '../../system/start-worker.ts';
import { type Job, type Scanned, scanShare, type Work } from './scan-share.ts';

/** Less than this is read before another thread has started. */
const BYTES_PER_THREAD = 64 * 1024 * 1024;
/** Each costs about 40 MB. */
const MOST_THREADS = 3;

const newBytes = ({ transcript: { size }, earlier }: Job): number =>
  earlier && size > earlier.size ? size - earlier.size : size;

/** Scans on this thread, with helpers where there is much to read. Progress runs from 0 to 1. */
export async function scan(jobs: Job[], onProgress: (done: number) => void): Promise<Scanned[]> {
  const total = jobs.reduce((sum, job) => sum + newBytes(job), 0);
  const work: Work = {
    // The largest go first, so that no thread is left alone with one at the end.
    jobs: jobs.toSorted((a, b) => newBytes(b) - newBytes(a)),
    next: new Int32Array(new SharedArrayBuffer(4)),
    bytes: new BigInt64Array(new SharedArrayBuffer(8)),
  };
  const threads = Math.min(MOST_THREADS, availableParallelism(), jobs.length, Math.ceil(total / BYTES_PER_THREAD));
  const helpers = Array.from({ length: threads - 1 }, async (): Promise<Scanned[]> => {
    const [results] = await once(
      startWorker('scan', { workerData: work, resourceLimits: { maxYoungGenerationSizeMb: 12 } }),
      'message',
    );
    return results;
  });
  const own = scanShare(work, () => onProgress(Math.min(1, Number(Atomics.load(work.bytes, 0)) / total)));
  return (await Promise.all([own, ...helpers])).flat();
}
