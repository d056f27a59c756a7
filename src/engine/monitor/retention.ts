import type { Problem, Session, Source } from '../../core/snapshot.ts';
import type { FollowedSession } from '../../core/state/followed-session.ts';
import { DAY } from '../../core/time.ts';
import type { SessionRef } from '../providers/provider.ts';

const MAX_SESSIONS = 2000;

/** Decides which sessions of a source are followed. */
export class Retention {
  /** How far back the first look goes. */
  readonly lookBack = DAY;
  private isOverfull = false;

  constructor(
    private readonly source: Source,
    private readonly isHeld: (id: string) => boolean,
  ) {}

  /** Of those that have written, the ids to read. */
  admit(refs: SessionRef[], followed: ReadonlyMap<string, FollowedSession>): string[] {
    let room = MAX_SESSIONS;
    const admitted = refs
      .sort((a, b) => b.modifiedAt - a.modifiedAt)
      .filter(({ id }) => followed.has(id) || this.isHeld(id) || room-- > 0);
    if (admitted.length < refs.length) this.isOverfull = true;
    return admitted.map(({ id }) => id);
  }

  /** Those to let go of. */
  expired(
    followed: ReadonlyMap<string, FollowedSession>,
    rowOf: (id: string) => Session | undefined,
    now: number,
  ): FollowedSession[] {
    const closed = [...followed.values()].filter(({ id }) => !this.isHeld(id));
    const lastWrite = ({ reading }: FollowedSession): number =>
      Math.max(reading?.modifiedAt ?? 0, reading?.turn?.activityDate ?? 0);
    const isOld = (session: FollowedSession): boolean =>
      lastWrite(session) < now - DAY &&
      !rowOf(session.id) &&
      !(session.reading?.modifiedAt === null && session.reading.problems.length > 0);
    const old = closed.filter(isOld);
    const excess = followed.size - old.length - MAX_SESSIONS;
    if (excess !== 0) this.isOverfull = excess > 0;
    if (excess <= 0) return old;
    const others = closed.filter((session) => !isOld(session)).sort((a, b) => lastWrite(a) - lastWrite(b));
    return [...old, ...others.slice(0, excess)];
  }

  problems(): Problem[] {
    return this.isOverfull
      ? [{ subject: this.source.root, message: { code: 'too-many-sessions', most: MAX_SESSIONS } }]
      : [];
  }
}
