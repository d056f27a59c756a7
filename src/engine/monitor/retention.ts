import type { Problem, Session, Source } from '../../core/snapshot.ts';
import type { FollowedSession } from '../../core/state/followed-session.ts';
import { DAY } from '../../core/time.ts';
import type { SessionRef, SessionStore } from '../providers/provider.ts';

const MAX_SESSIONS = 2000;
/** A weekly limit, and the day after its reset. */
const LONGEST_LISTING = 8 * DAY;
/** A limit stops the whole account, so little is written after it, and its sessions are among the newest of the old. */
const OLD_ONES_GLANCED_AT = 100;

const lastWrite = ({ reading }: FollowedSession): number =>
  Math.max(reading?.modifiedAt ?? 0, reading?.turn?.activityDate ?? 0);

/** Decides which sessions of a source are followed. */
export class Retention {
  /** How far back the first look goes. */
  readonly lookBack: number;
  private isOverfull = false;

  constructor(
    private readonly source: Source,
    private readonly store: SessionStore,
    private readonly isHeld: (id: string) => boolean,
  ) {
    this.lookBack = store.mayBeLimited ? LONGEST_LISTING : DAY;
  }

  /** Of those that have written, the ids to read. */
  admit(refs: SessionRef[], followed: ReadonlyMap<string, FollowedSession>, now: number): string[] {
    const isDue = ({ id }: SessionRef): boolean => followed.has(id) || this.isHeld(id);
    const mayBeLimited = ({ id }: SessionRef): boolean => this.store.mayBeLimited?.(id) ?? false;
    const others = refs.filter((ref) => !isDue(ref)).sort((a, b) => b.modifiedAt - a.modifiedAt);
    const recent = others.filter(({ modifiedAt }) => modifiedAt >= now - DAY);
    const old = others.slice(recent.length, recent.length + OLD_ONES_GLANCED_AT);
    if (recent.length > MAX_SESSIONS) this.isOverfull = true;
    return [
      ...refs.filter(isDue),
      ...recent.filter((ref, index) => index < MAX_SESSIONS || mayBeLimited(ref)),
      // One that was written after a limit may have carried that conversation on.
      ...old.slice(0, old.findLastIndex(mayBeLimited) + 1),
    ].map(({ id }) => id);
  }

  /** Those to let go of. */
  expired(
    followed: ReadonlyMap<string, FollowedSession>,
    rowOf: (id: string) => Session | undefined,
    now: number,
  ): FollowedSession[] {
    const isOld = (session: FollowedSession): boolean =>
      lastWrite(session) < now - DAY &&
      !rowOf(session.id) &&
      !(session.reading?.modifiedAt === null && session.reading.problems.length > 0);
    const closed = [...followed.values()].filter(({ id }) => !this.isHeld(id));
    const old = closed.filter(isOld);
    const excess = closed.length - old.length - MAX_SESSIONS;
    if (excess !== 0) this.isOverfull = excess > 0;
    if (excess <= 0) return old;
    // Headless runs come by the thousand, and nobody waits for them.
    const worthOf = ({ id }: FollowedSession): number => {
      const row = rowOf(id);
      return row?.reason === 'limited' ? 2 : row?.surface === 'headless' ? 0 : 1;
    };
    const others = closed.filter((session) => !isOld(session));
    return [...old, ...others.sort((a, b) => worthOf(a) - worthOf(b) || lastWrite(a) - lastWrite(b)).slice(0, excess)];
  }

  problems(): Problem[] {
    return this.isOverfull
      ? [{ subject: this.source.root, message: { code: 'too-many-sessions', most: MAX_SESSIONS } }]
      : [];
  }
}
