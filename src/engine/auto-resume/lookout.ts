import { once } from 'node:events';
import { sessionOf, type View } from '../../core/auto-resume/schedule.ts';
import type { Trigger } from '../../core/auto-resume/trigger.ts';
import type { Session, Snapshot, SnapshotPart, SourceStatus } from '../../core/snapshot.ts';
import { sourceAt } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import { startWorker } from '../../system/start-worker.ts';

const UNWATCHED_LOOK_LASTS = 30 * SECOND;

export interface Sighting {
  session: Session;
  source: SourceStatus;
}

type Target = Pick<Trigger, 'provider' | 'uid' | 'source' | 'sessionId'>;

/** The snapshot, and the sessions that triggers still care about although they are not in it. */
export class Lookout {
  private readonly outside = new Map<string, { sighting: Sighting | null; at: number }>();

  constructor(private readonly watcher: { snapshot: Snapshot }) {}

  get view(): View {
    const { snapshot } = this.watcher;
    const others = [...this.outside.values()].flatMap(({ sighting }) =>
      sighting && !sessionOf(sighting.session, snapshot) ? [sighting] : [],
    );
    return {
      sessions: [...snapshot.sessions, ...others.map(({ session }) => session)],
      sources: [...snapshot.sources, ...others.map(({ source }) => source)],
    };
  }

  /** A trigger may have been made in a shell that names a folder which this process does not follow. */
  isWatched({ source }: Target): boolean {
    return this.watcher.snapshot.sources.some(({ id }) => id === source);
  }

  /** Reads those of the sessions that are neither in the snapshot nor known otherwise. */
  async cover(targets: Target[]): Promise<void> {
    const unknown = targets.filter((target) => {
      if (sessionOf(target, this.watcher.snapshot)) return void this.outside.delete(target.uid);
      const known = this.outside.get(target.uid);
      // One that left a watched folder's list is closed and at rest until it comes back.
      return !known || (!this.isWatched(target) && performance.now() - known.at > UNWATCHED_LOOK_LASTS);
    });
    for (const source of new Set(unknown.map((target) => target.source))) {
      await this.read(unknown.filter((target) => target.source === source));
    }
  }

  /** As last seen. */
  async find(target: Target): Promise<Sighting | null> {
    await this.cover([target]);
    return sightingIn(this.view, target);
  }

  /** From the files and processes as they are this moment. */
  async look(target: Target): Promise<Sighting | null> {
    return (await this.read([target]))[0] ?? null;
  }

  /** The targets share one source, whose id names its folder. */
  private async read(targets: Target[]): Promise<(Sighting | null)[]> {
    const { provider, source } = targets[0] as Target;
    const spec = sourceAt(provider, source.slice(`${provider}:`.length));
    const worker = startWorker('look', { workerData: { spec, ids: targets.map(({ sessionId }) => sessionId) } });
    const [part] = (await once(worker, 'message').finally(() => worker.terminate())) as [SnapshotPart];
    return targets.map((target) => {
      const sighting = sightingIn(part, target);
      this.outside.set(target.uid, { sighting, at: performance.now() });
      return sighting;
    });
  }
}

function sightingIn(view: View, target: Target): Sighting | null {
  const session = sessionOf(target, view);
  const source = view.sources.find(({ id }) => id === target.source);
  return session && source ? { session, source } : null;
}
