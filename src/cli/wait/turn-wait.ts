import { isSameNews } from '../../core/alerts/attention.ts';
import type { RowChanges } from '../../core/combine.ts';
import { isRequest, type Session, sessionUid } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';

/** In `agent … & agent-island wait --next`, the agent can be this much quicker to start. */
const HEAD_START = 2 * SECOND;

export const isMidTurn = ({ state, reason }: Session): boolean => state === 'working' || isRequest(reason);

/** A script's run exists only for its turn, and can be killed before it has recorded any of it. */
const isStarting = ({ surface, reason }: Session): boolean => surface === 'headless' && reason === 'new';
const isRunning = (session: Session): boolean => session.state === 'working' || isStarting(session);

/** Follows turns until the first of them stops. Each method gives the session that stopped, or null to wait on. */
export class TurnWait {
  /** The latest row of each. */
  private readonly followed = new Map<string, Session>();
  /** Those that were under way before `--next` began. They count only until a newer turn begins. */
  private earlier: string[] = [];

  /** `nextAfter` is when `--next` began: no turn that had stopped by then counts. */
  constructor(
    private readonly belongs: (session: Session) => boolean,
    private readonly nextAfter: number | null,
  ) {}

  /** `sessions` are those that belong, the most urgent first. */
  begin(sessions: Session[]): Session | null {
    const { nextAfter } = this;
    if (nextAfter === null) {
      for (const session of sessions) if (session.state === 'working') this.followed.set(session.uid, session);
      return this.followed.size > 0 ? null : (sessions[0] ?? null);
    }
    const earlier = sessions.filter((session) => isMidTurn(session) && !this.isNew(session));
    for (const session of earlier) this.followed.set(session.uid, session);
    this.earlier = earlier.map(({ uid }) => uid);
    return this.update({ changed: sessions, removed: [] });
  }

  update({ changed, removed }: RowChanges): Session | null {
    for (const session of changed) {
      const isKnown = this.followed.has(session.uid) && !this.earlier.includes(session.uid);
      if (isKnown || !this.isNew(session) || !this.belongs(session)) continue;
      for (const uid of this.earlier.splice(0)) this.followed.delete(uid);
      if (!isRunning(session)) return session;
      this.followed.set(session.uid, session);
    }
    for (const session of changed) {
      const before = this.followed.get(session.uid);
      if (!before) continue;
      const { source, uid, movedTo } = session;
      if (movedTo === null && !isRunning(session) && !isSameNews(before, session)) return session;
      this.followed.delete(uid);
      this.followed.set(movedTo === null ? uid : sessionUid(source, movedTo), session);
    }
    const vanished = removed.map((uid) => this.followed.get(uid)).find((session) => session !== undefined);
    return vanished
      ? { ...vanished, state: 'stalled', reason: 'crashed', detail: null, request: null, open: false }
      : null;
  }

  /** Whether its turn is one to wait for, if it belongs. */
  private isNew(session: Session): boolean {
    if (this.nextAfter === null) return session.state === 'working';
    const { turnStartedAt, since } = session;
    if (isMidTurn(session) || isStarting(session))
      return Date.parse(turnStartedAt ?? since) >= this.nextAfter - HEAD_START;
    return turnStartedAt !== null && Date.parse(turnStartedAt) >= this.nextAfter;
  }
}
