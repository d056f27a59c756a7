import { isDeepStrictEqual } from 'node:util';
import { isOpen, triggerOf } from '../../core/auto-resume/ledger.ts';
import { HELD_UP, noticeOf } from '../../core/auto-resume/notices.ts';
import { keepUp, nextDue, occasionOf, sessionOf } from '../../core/auto-resume/schedule.ts';
import type { Attempt, Ledger } from '../../core/auto-resume/trigger.ts';
import { causeOf, type Message } from '../../core/messages/message.ts';
import { SECOND } from '../../core/time.ts';
import type { Hub } from '../hub.ts';
import { fire } from './fire.ts';
import { Follower } from './follow.ts';
import { Lookout } from './lookout.ts';
import { changeLedger, readLedger } from './store.ts';

/** A timer does not count time asleep, so the clock is read this often while anything waits. */
const TICK = 4 * SECOND;
const QUICK_TICK = SECOND;

/** Fires what is due and follows what was fired. It keeps no timer while nothing waits. */
export class Scheduler {
  private readonly lookout: Lookout;
  private readonly follower: Follower;
  private ledger: Ledger | null = null;
  private timer: NodeJS.Timeout | undefined;
  private state: 'idle' | 'busy' | 'again' | 'stopped' = 'idle';
  private problem: Message | null = null;

  constructor(private readonly hub: Hub) {
    this.lookout = new Lookout(hub);
    this.follower = new Follower(this.lookout);
  }

  reload(): void {
    this.ledger = null;
    this.wake();
  }

  wake(): void {
    if (this.state === 'busy') this.state = 'again';
    if (this.state !== 'idle') return;
    clearTimeout(this.timer);
    this.state = 'busy';
    void this.run();
  }

  stop(): void {
    this.state = 'stopped';
    clearTimeout(this.timer);
  }

  private async run(): Promise<void> {
    let pause: number | null = TICK;
    try {
      pause = await this.tick();
      this.report(null);
    } catch (error) {
      this.report(causeOf(error));
    }
    if (this.state === 'stopped') return;
    if (this.state === 'again') pause = 0;
    if (pause !== null) this.timer = setTimeout(() => this.wake(), pause);
    this.state = 'idle';
  }

  /** Returns how long to pause, or null to wait for a change. */
  private async tick(): Promise<number | null> {
    this.ledger ??= readLedger();
    const { ledger } = this;
    const open = ledger.attempts.filter(isOpen);
    for (const attempt of open) {
      const next = await this.follower.advance(attempt);
      if (next && (next.outcome !== attempt.outcome || next.haltedAt !== attempt.haltedAt)) this.tell(next);
    }

    const enabled = ledger.triggers.filter((trigger) => trigger.enabled);
    await this.lookout.cover(enabled);
    const { view } = this.lookout;
    const now = Date.now();
    const kept = { ...ledger, triggers: structuredClone(ledger.triggers) };
    keepUp(kept, view, now);
    if (!isDeepStrictEqual(kept.triggers, ledger.triggers)) await changeLedger((current) => keepUp(current, view, now));

    // After a write, the next tick decides, from the file as it then is.
    const due = this.ledger === ledger && this.state !== 'stopped' ? nextDue(ledger, view, now) : null;
    if (due) {
      const attempt = await fire(this.lookout, due.trigger, due.occasion);
      if (attempt) this.tell(attempt);
    }

    const waits = enabled.map(
      (trigger) => (occasionOf(trigger, ledger, view, now)?.dueAt ?? trigger.endsAt ?? Infinity) - now,
    );
    if (open.some(({ outcome }) => outcome === 'sending') || waits.some((wait) => wait < TICK)) return QUICK_TICK;
    return open.length > 0 ||
      waits.some(Number.isFinite) ||
      !enabled.every((trigger) => this.lookout.isWatched(trigger))
      ? TICK
      : null;
  }

  private tell(attempt: Attempt): void {
    const session = sessionOf(attempt, this.lookout.view) ?? null;
    const notice = noticeOf(attempt, triggerOf(readLedger(), attempt), session, Date.now());
    if (notice) this.hub.notify(notice);
  }

  private report(problem: Message | null): void {
    if (isDeepStrictEqual(problem, this.problem)) return;
    this.problem = problem;
    const problems = problem === null ? [] : [{ subject: 'Auto-resume', message: problem }];
    this.hub.setProblems('triggers', problems);
    if (problem !== null) this.hub.notify(HELD_UP);
  }
}
