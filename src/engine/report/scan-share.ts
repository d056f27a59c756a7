import { causeOf, type Message } from '../../core/messages/message.ts';
import type { Digested } from '../../core/report/digest.ts';
import type { Transcript } from '../../core/report/sessions.ts';
import { isMissing } from '../../system/files.ts';
import { historyOf } from './histories.ts';

export interface Job {
  transcript: Transcript;
  earlier: Digested | undefined;
}

/** What the threads of one scan have in common. */
export interface Work {
  jobs: Job[];
  /** In shared memory: the index of the next job, and the bytes read so far. */
  next: Int32Array;
  bytes: BigInt64Array;
}

/** A transcript that has gone since it was listed has neither a digest nor a cause. */
export interface Scanned {
  path: string;
  digested?: Digested;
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
    const { transcript, earlier } = job;
    const { path } = transcript;
    try {
      results.push({ path, digested: await (await historyOf(transcript)).digest(transcript, earlier, onBytes) });
    } catch (error) {
      results.push({ path, cause: isMissing(error) ? undefined : causeOf(error) });
    }
  }
  return results;
}
