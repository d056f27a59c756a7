import type { Session, Source } from '../snapshot.ts';
import { SECOND } from '../time.ts';
import { type Actor, type Live, NO_SIGNAL } from './evidence.ts';
import { rowOf, surfaceOf } from './row.ts';
import type { Label, SessionReading } from './session-reading.ts';
import type { Thresholds } from './thresholds.ts';
import { type Standing, Tracker } from './tracker.ts';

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
}

const actorOf = ({ reading, live }: Subagent): Actor => ({ turn: reading?.turn ?? null, live });

/** A session or a subagent that is recent or open: what is known of it, and what that comes to. */
export class FollowedSession {
  reading: SessionReading | null = null;
  live: Live = NO_SIGNAL;
  label: Label = {};
  subagents: Subagent[] = [];
  standing: Standing | null = null;
  tracker = new Tracker();
  /** When time alone may next change its row. */
  dueAt = Infinity;
  private lastPid: number | null = null;
  private replaced = false;

  constructor(
    readonly id: string,
    private readonly source: Source,
  ) {}

  /** Its records can change at any moment. */
  get isLive(): boolean {
    if (this.live.pid !== null || this.tracker.due !== null) return true;
    return this.live.liveness === 'unknown' && this.standing?.state !== 'idle';
  }

  get parentId(): string | null {
    return this.reading?.facts.parent ?? null;
  }

  /** Whether subagents could be at work for it. */
  get mayDelegate(): boolean {
    return this.live.liveness !== 'gone' && this.live.status !== 'idle';
  }

  /** Null until a first verdict has settled. */
  judge({ now, thresholds, atOnce, others }: Surroundings): Session | null {
    const { source, id, reading, label } = this;
    this.noteSuccessor(others);
    const observation = {
      ...actorOf(this),
      subagents: this.subagents.map(actorOf),
      surface: surfaceOf(label, reading),
      modifiedAt: reading?.modifiedAt ?? null,
      replaced: this.replaced,
    };
    this.standing = this.tracker.observe(observation, now, thresholds, atOnce);
    this.dueAt = this.tracker.due ?? this.nextThreshold(now, thresholds);
    return this.standing && rowOf({ source, id, reading, label, standing: this.standing });
  }

  /** It is a subagent, and so never a row. */
  disown(): void {
    if (this.standing || this.tracker.due !== null) this.tracker = new Tracker();
    this.standing = null;
    this.dueAt = Infinity;
  }

  /** Every rule that depends on time compares one of these moments with a threshold. The poll covers any other. */
  private nextThreshold(now: number, { pollSeconds, ...thresholds }: Thresholds): number {
    const { standing, reading, live } = this;
    if (!standing || (standing.state === 'idle' && !standing.needsYou)) return Infinity;
    const { since, fadesFrom } = standing.verdict;
    let next = Infinity;
    for (const moment of [since, fadesFrom, reading?.turn?.activityDate, reading?.modifiedAt, live.statusSince]) {
      for (const seconds of Object.values(thresholds)) {
        const crossing = (moment ?? 0) + seconds * SECOND;
        if (crossing > now) next = Math.min(next, crossing);
      }
    }
    return standing.state === 'working' ? Math.min(next, now + thresholds.stallAfterSeconds * SECOND) : next;
  }

  /** Notices that its process has gone on to another conversation. */
  private noteSuccessor(others: ReadonlyMap<string, FollowedSession>): void {
    const { lastPid, live, reading } = this;
    // A process that reports one status runs one conversation. Clearing writes to both files in the same instant.
    const succeeds = (other: FollowedSession): boolean => {
      const { cwd, clearedAt } = other.reading?.facts ?? {};
      if (other.parentId !== null) return false;
      if (lastPid !== null) return other.live.pid === lastPid && other.live.statusSince !== null;
      return (
        other !== this &&
        cwd === reading?.facts.cwd &&
        Math.abs((clearedAt ?? 0) - (reading?.modifiedAt ?? Infinity)) < SECOND
      );
    };
    const mayHaveMovedOn = lastPid !== null || (!this.standing && reading?.turn?.isDone === false);
    if (live.pid !== null) this.replaced = false;
    else if (mayHaveMovedOn) this.replaced = [...others.values()].some(succeeds);
    this.lastPid = live.pid;
  }
}
