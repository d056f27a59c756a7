import type { Session, Source } from '../snapshot.ts';
import { SECOND } from '../time.ts';
import type { NotedContext } from '../usage.ts';
import { type Actor, type Live, NO_SIGNAL, type Vitals } from './evidence.ts';
import { rowOf, surfaceOf } from './row.ts';
import type { Label, SessionReading } from './session-reading.ts';
import type { Thresholds } from './thresholds.ts';
import { type Judgement, Tracker } from './tracker.ts';
import { type TurnStatus, wasCutShort } from './turn.ts';

/** A subagent. Only one that is a session in its own right has an id. */
export interface Subagent {
  id: string | null;
  reading: SessionReading | null;
  live: Live;
}

/** The moment in which a session is judged. */
export interface Surroundings {
  now: number;
  thresholds: Thresholds;
  /** A first verdict does not have to settle. */
  atOnce: boolean;
  others: ReadonlyMap<string, FollowedSession>;
  /** The session that has carried this one's conversation on. */
  successorOf(session: FollowedSession): string | null;
}

/** A session or a subagent that is recent or open: what is known of it, and what that comes to. */
export class FollowedSession {
  reading: SessionReading | null = null;
  live: Live = NO_SIGNAL;
  label: Label = {};
  subagents: Subagent[] = [];
  judgement: Judgement | null = null;
  vitals: Vitals = {};
  notedContext: NotedContext | undefined;
  tracker = new Tracker();
  /** When time alone may next change its row. */
  dueAt = Infinity;
  private lastPid: number | null = null;
  /** The limit or error at which its conversation was moved here. It stands until this session has a turn. */
  private inherited: TurnStatus | null = null;
  private hasLostProcess = false;
  /** It holds until the session writes again, as the successor may be let go of first. */
  private move: { to: string; key: string | undefined } | null = null;

  constructor(
    readonly id: string,
    private readonly source: Source,
  ) {}

  /** Its records can change at any moment. */
  get isLive(): boolean {
    if (this.live.pid !== null || this.tracker.due !== null) return true;
    return this.live.liveness === 'unknown' && this.judgement?.state !== 'idle';
  }

  get parentId(): string | null {
    return this.reading?.facts.parent ?? this.live.parent ?? null;
  }

  /** Whether subagents could be at work for it. */
  get mayDelegate(): boolean {
    return this.live.liveness !== 'gone' && this.live.status !== 'idle';
  }

  /** Null until a first verdict has settled. */
  judge(around: Surroundings): Session | null {
    const { now, thresholds, atOnce } = around;
    const { source, id, reading, live, label, vitals, notedContext } = this;
    const movedTo = this.movedTo(around);
    const observation = {
      turn: reading?.turn ?? this.inherited,
      live,
      vitals,
      subagents: this.subagents.map((subagent) => this.actorOf(subagent)),
      surface: surfaceOf(label, reading),
      modifiedAt: reading?.modifiedAt ?? null,
      // A conversation that was merely left for another is still stopped by its limit or error.
      replaced: (this.wasLeft(around.others) && !wasCutShort(reading?.turn ?? null)) || movedTo !== null,
    };
    const judgement = this.tracker.observe(observation, now, thresholds, atOnce);
    this.judgement = judgement;
    this.dueAt = this.tracker.due ?? this.nextThreshold(now, thresholds);
    return (
      judgement && rowOf({ source, id, reading, turn: observation.turn, label, judgement, movedTo, notedContext, now })
    );
  }

  /** Takes over the stop at which that session was moved here. Returns whether that changes anything. */
  inherit({ reading }: FollowedSession): boolean {
    const turn = reading?.turn ?? null;
    const isFresh = !this.reading?.turn && !this.reading?.facts.clearedAt;
    if (!isFresh || !turn || !wasCutShort(turn) || turn.key === this.inherited?.key) return false;
    // The CLI's own continue stays behind, but the user's refusal of it does not.
    this.inherited = { ...turn, autoContinue: turn.autoContinue === 'cancelled' ? 'cancelled' : null };
    return true;
  }

  forgetVerdict(): void {
    if (this.judgement || this.tracker.due !== null) this.tracker = new Tracker();
    this.judgement = null;
    this.dueAt = Infinity;
  }

  /** Every rule that depends on time compares one of these moments with a threshold. The poll covers any other. */
  private nextThreshold(now: number, { pollSeconds, activeWindowSeconds, ...thresholds }: Thresholds): number {
    const { judgement, reading, live } = this;
    if (!judgement || (judgement.state === 'idle' && !judgement.needsYou)) return Infinity;
    const { since, fadesFrom, quietFrom } = judgement.verdict;
    const moments = [since, fadesFrom, quietFrom, reading?.turn?.activityDate, reading?.modifiedAt, live.statusSince];
    const spans = Object.values(thresholds);
    // The active window counts only from the last write. While a command runs, `quietFrom` is always now.
    const activeUntil = (reading?.modifiedAt ?? 0) + activeWindowSeconds * SECOND;
    let next = activeUntil > now ? activeUntil : Infinity;
    for (const moment of moments) {
      for (const seconds of spans) {
        const crossing = (moment ?? 0) + seconds * SECOND;
        if (crossing > now) next = Math.min(next, crossing);
      }
    }
    return judgement.state === 'working' ? Math.min(next, now + thresholds.stallAfterSeconds * SECOND) : next;
  }

  private actorOf({ reading, live }: Subagent): Actor {
    const task = this.reading?.details?.tasks?.find(({ id }) => id === reading?.facts.taskId);
    return {
      turn: reading?.turn ?? null,
      live,
      name: task?.kind === 'subagent' ? task.name : reading?.facts.agentName,
      isTeammate: Boolean(reading?.facts.team) && live.parent !== undefined,
    };
  }

  private movedTo({ successorOf }: Surroundings): string | null {
    const key = this.reading?.turn?.key;
    const to = this.reading?.details?.movedTo ?? successorOf(this);
    if (to !== null) this.move = { to, key };
    return this.move && this.move.key === key ? this.move.to : null;
  }

  /** Whether its process has gone on to another conversation. One that reports a single status runs only one. */
  private wasLeft(others: ReadonlyMap<string, FollowedSession>): boolean {
    const { lastPid, live } = this;
    const hasIt = (other: FollowedSession): boolean =>
      other.parentId === null && other.live.pid === lastPid && other.live.statusSince !== null;
    if (live.pid !== null) this.hasLostProcess = false;
    else if (lastPid !== null) this.hasLostProcess = [...others.values()].some(hasIt);
    this.lastPid = live.pid;
    return this.hasLostProcess;
  }
}
