import { isSame } from '../../core/same.ts';
import type { Vitals } from '../../core/state/evidence.ts';
import type { FollowedSession } from '../../core/state/followed-session.ts';
import { MINUTE, SECOND } from '../../core/time.ts';
import { processes } from '../../system/processes/processes.ts';
import { isSuspended } from '../../system/processes/suspended.ts';

/** How long a turn must be quiet before it is worth asking whether its process is suspended. */
const QUIET = processes.spawns ? MINUTE : SECOND;
const LEAST_GAP = processes.spawns ? 30 * SECOND : 3 * SECOND;
/** How long a reply that was seen to arrive is taken to go on. */
const TRAFFIC_HOLDS = 30 * SECOND;

/** Asks the operating system about sessions that have gone quiet. A row does not wait for the answer. */
export class VitalsWatch {
  private readonly asking = new Map<FollowedSession, Promise<void>>();
  private readonly asked = new WeakMap<FollowedSession, { at: number; activity: number }>();

  constructor(
    /** The sessions that are at work or waiting. */
    private readonly busy: ReadonlySet<FollowedSession>,
    private readonly onLearned: (session: FollowedSession) => void,
    private readonly isInAHurry: boolean,
  ) {}

  /** Drops what is out of date. Call it before the session is judged. */
  review(session: FollowedSession, now: number): void {
    const { live, vitals } = session;
    const asked = this.asked.get(session);
    if (live.pid === null) session.vitals = {};
    else if (asked?.activity !== activityOf(session)) session.vitals = { traffic: 'unasked' };
    else if (vitals.traffic === 'flowing' && now - (vitals.heardAt ?? 0) > TRAFFIC_HOLDS)
      session.vitals = { ...vitals, traffic: 'unasked' };
  }

  /** Call it after the session is judged. */
  ask(session: FollowedSession, now: number): void {
    const { judgement, live, vitals } = session;
    if (!judgement || live.pid === null || session.label.isElsewhere || this.asking.has(session)) return;
    const { awaitsTraffic = false, reason } = judgement.verdict;
    const activity = activityOf(session);
    const quiet = now - activity;
    const gap = vitals.isSuspended ? LEAST_GAP : Math.max(LEAST_GAP, quiet / 4);
    const mayBeSuspended = judgement.state === 'working' || reason === 'silent' || vitals.isSuspended;
    const isDue = mayBeSuspended && quiet >= QUIET && now - (this.asked.get(session)?.at ?? 0) >= gap;
    if (!awaitsTraffic && !isDue) return;
    const work = this.examine(session, live.pid, awaitsTraffic).then((found) => {
      this.asking.delete(session);
      this.asked.set(session, { at: now, activity });
      const before = session.vitals;
      session.vitals = { ...before, ...found };
      if (!isSame(before, session.vitals)) this.onLearned(session);
    });
    this.asking.set(session, work);
  }

  /** Resolves once every question that was put has its answer. */
  async settled(): Promise<void> {
    await Promise.all(this.asking.values());
  }

  private async examine(session: FollowedSession, pid: number, awaitsTraffic: boolean): Promise<Vitals> {
    if (await isSuspended(pid)) return { isSuspended: true };
    const resumed = session.vitals.isSuspended ? { isSuspended: false } : {};
    if (!awaitsTraffic) return resumed;
    const traffic = await import('../../system/processes/traffic.ts');
    const isReceiving = this.isInAHurry ? traffic.hasJustReceived : traffic.isReceiving;
    // Bytes for one turn of several say nothing about this one.
    const isShared = [...this.busy].some((other) => other !== session && other.live.pid === pid);
    return !isShared && (await isReceiving(pid))
      ? { ...resumed, traffic: 'flowing', heardAt: Date.now() }
      : { ...resumed, traffic: 'none' };
  }
}

const activityOf = ({ reading, live, subagents }: FollowedSession): number =>
  Math.max(
    live.statusSince ?? 0,
    ...[{ reading }, ...subagents].map((actor) => actor.reading?.turn?.activityDate ?? 0),
  );
