import { isRequest, STATE_OF, type State } from '../snapshot.ts';
import { SECOND } from '../time.ts';
import { classify, stateOf, type Verdict } from './classify.ts';
import { type Actor, type Evidence, type Live, NO_SIGNAL } from './evidence.ts';
import { type Settling, settle, UNSETTLED } from './settle.ts';
import type { Thresholds } from './thresholds.ts';

type Observation = Pick<Evidence, 'turn' | 'live' | 'subagents' | 'surface' | 'modifiedAt' | 'replaced' | 'vitals'>;

export interface Judgement {
  verdict: Verdict;
  state: State;
  needsYou: boolean;
  live: Live;
}

/** The state machine of one session: what the evidence says now, given what was seen before. */
export class Tracker {
  private settling: Settling = UNSETTLED;
  private seenWorking = false;
  private seenAloud = false;
  private seenAlive = false;
  private pausedUntil: number | null = null;
  private lastActivity: number | null | undefined;
  private hasHiddenWriter = false;
  private live = NO_SIGNAL;

  /** When a pending verdict will have stood long enough. */
  get due(): number | null {
    return this.settling.pending?.due ?? null;
  }

  /** Its first record was written while this run was watching. */
  witnessBirth(): void {
    this.lastActivity = null;
  }

  /** The machine slept or its clock jumped: the time in between was not silence. */
  wake(now: number): void {
    const { shown } = this.settling;
    if (shown && STATE_OF[shown.reason] === 'working') this.pausedUntil = now;
  }

  /** Null until a first verdict has settled. With `atOnce`, a first verdict does not have to. */
  observe(observation: Observation, now: number, thresholds: Thresholds, atOnce = false): Judgement | null {
    const before = this.settling.shown;
    if (before && (isRequest(before.reason) || before.note?.code === 'suspended')) this.pausedUntil = now;
    const { seenWorking, pausedUntil } = this;
    const live = this.believe(observation);
    const evidence: Evidence = { ...observation, live, shown: before, seenWorking, pausedUntil };
    const candidate = classify(evidence, now, thresholds);
    const evidenceAt = Math.max(observation.modifiedAt ?? 0, live.statusSince ?? 0) || now;
    this.settling = settle(this.settling, candidate, now, evidenceAt);
    if (atOnce && !this.settling.shown) this.settling = { shown: candidate, pending: null };

    const verdict = this.settling.shown;
    if (!verdict) return null;
    // A held verdict keeps the signals that it rests on.
    if (verdict === candidate) this.live = live;
    const state = stateOf(verdict, { ...evidence, live: this.live }, now, thresholds);
    this.seenWorking ||= state === 'working';
    this.seenAloud ||= state !== 'idle';
    return { verdict, state, live: this.live, needsYou: this.needsYou(verdict, state, now, thresholds) };
  }

  /** A turn that moves on with no process in sight is run from a container or another machine. */
  private believe({ turn, live }: Actor): Live {
    const activity = turn?.activityDate ?? null;
    const moved = this.lastActivity !== undefined && activity !== this.lastActivity;
    this.lastActivity = activity;
    if (live.liveness !== 'gone') {
      this.seenAlive = true;
      this.hasHiddenWriter = false;
      return live;
    }
    if (moved && turn && !turn.ending && !this.seenAlive) this.hasHiddenWriter = true;
    if (this.settling.shown && !this.settling.pending && this.live.liveness === 'gone') this.seenAlive = false;
    return this.hasHiddenWriter ? NO_SIGNAL : live;
  }

  private needsYou(verdict: Verdict, state: State, now: number, thresholds: Thresholds): boolean {
    const { reason } = verdict;
    if (isRequest(reason)) return state !== 'idle';
    if (reason !== 'done' && STATE_OF[reason] !== 'stalled') return false;
    if (this.seenAloud || this.live.liveness === 'alive') return true;
    const mattersUntil = Math.max(verdict.since, verdict.resetsAt ?? 0) + thresholds.attentionWindowSeconds * SECOND;
    return reason !== 'silent' && now < mattersUntil;
  }
}
