import { sessionOf, type View } from '../../core/auto-resume/schedule.ts';
import type { Target } from '../../core/auto-resume/trigger.ts';
import { type Session, type Snapshot, type SourceStatus, sourceAt } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import { fullPath } from '../../system/files.ts';
import { storedHomes } from '../settings/settings-store.ts';
import { readAfresh, sourceOf } from './read-afresh.ts';
import { canResume, thisComputer } from './resumers.ts';

const UNFOLLOWED_LOOK_LASTS = 30 * SECOND;

export interface Found {
  session: Session;
  source: SourceStatus;
}

/** The snapshot, and the sessions that triggers still care about although they are not in it. */
export class SessionFinder {
  private readonly outside = new Map<string, { found: Found | null; at: number }>();

  constructor(private readonly watcher: { snapshot: Snapshot }) {}

  get view(): View {
    const { snapshot } = this.watcher;
    const homes = storedHomes();
    const others = [...this.outside.values()].flatMap(({ found }) =>
      found && !sessionOf(found.session, snapshot) ? [found] : [],
    );
    return {
      ...thisComputer(),
      sessions: others.length > 0 ? [...snapshot.sessions, ...others.map(({ session }) => session)] : snapshot.sessions,
      sources: [...snapshot.sources, ...others.map(({ source }) => source)],
      accounts:
        homes &&
        [...snapshot.sources, ...homes.map(({ provider, path }) => sourceAt(provider, fullPath(path)))].map(
          ({ id }) => id,
        ),
    };
  }

  /** A trigger may have been made in a shell that names a folder which this process does not follow. */
  isFollowed({ source }: Target): boolean {
    return this.watcher.snapshot.sources.some(({ id }) => id === source);
  }

  /** Every row that this process shows of the session, which two accounts' folders may share. */
  rowsOf({ provider, sessionId }: Target): Session[] {
    return this.watcher.snapshot.sessions.filter(
      (row) => row.id === sessionId && row.provider === provider && row.host === null,
    );
  }

  /** Reads those of the sessions that are neither in the snapshot nor known otherwise. */
  async cover(targets: Target[]): Promise<void> {
    const unknown = targets.filter((target) => {
      if (sessionOf(target, this.watcher.snapshot)) return void this.outside.delete(target.uid);
      const known = this.outside.get(target.uid);
      // One that left a followed folder's list is closed and at rest until it comes back.
      return !known || (!this.isFollowed(target) && performance.now() - known.at > UNFOLLOWED_LOOK_LASTS);
    });
    for (const source of new Set(unknown.map((target) => target.source))) {
      // A folder that cannot be read must not hide the others. Its own triggers meet the fault when they fire.
      await this.read(unknown.filter((target) => target.source === source)).catch(() => {});
    }
  }

  /** As last seen. */
  async find(target: Target): Promise<Found | null> {
    await this.cover([target]);
    return foundIn(this.view, target);
  }

  /** From the files and processes as they are this moment. */
  async look(target: Target): Promise<Found | null> {
    return (await this.read([target]))[0] ?? null;
  }

  /** The targets share one source. */
  private async read(targets: Target[]): Promise<(Found | null)[]> {
    const source = sourceOf(targets[0] as Target);
    for (const { uid } of targets)
      this.outside.set(uid, { found: this.outside.get(uid)?.found ?? null, at: performance.now() });
    if (!canResume(source.provider)) return [];
    const part = await readAfresh(
      source,
      targets.map(({ sessionId }) => sessionId),
    );
    return targets.map((target) => {
      const found = foundIn(part, target);
      this.outside.set(target.uid, { found, at: performance.now() });
      return found;
    });
  }
}

function foundIn(view: Pick<View, 'sessions' | 'sources'>, target: Target): Found | null {
  const session = sessionOf(target, view);
  const source = view.sources.find(({ id }) => id === target.source);
  return session && source ? { session, source } : null;
}
