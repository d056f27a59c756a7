import { once } from 'node:events';
import type { Target } from '../../core/auto-resume/trigger.ts';
import { type SnapshotPart, type Source, sourceAt } from '../../core/snapshot.ts';
import { MINUTE } from '../../core/time.ts';
import { startWorker } from '../../system/start-worker.ts';

/** A source's id names its folder. */
export const sourceOf = ({ provider, source }: Pick<Target, 'provider' | 'source'>): Source =>
  sourceAt(provider, source.slice(`${provider}:`.length));

/** Reads those sessions from nothing, on a thread of their own. */
export async function readAfresh(source: Source, ids: string[]): Promise<SnapshotPart> {
  const worker = startWorker('look', { workerData: { source, ids } });
  const [part] = await once(worker, 'message', { signal: AbortSignal.timeout(MINUTE) }).finally(
    () => void worker.terminate(),
  );
  return part;
}
