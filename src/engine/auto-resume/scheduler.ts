import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { dueNow, runOf, whatNext } from '../../core/auto-resume/next.ts';
import { HELD_UP, noticeOf, obstacleNotice } from '../../core/auto-resume/notices.ts';
import { isOpen, retryOf } from '../../core/auto-resume/runs.ts';
import type { Ledger, Run, Trigger } from '../../core/auto-resume/trigger.ts';
import { keepUp, noteObstacles } from '../../core/auto-resume/upkeep.ts';
import type { RowChanges } from '../../core/combine.ts';
import { causeOf, type Message } from '../../core/messages/message.ts';
import type { Problem } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import type { Hub } from '../hub.ts';
import { followSessions, isInSettings } from './account-folders.ts';
import { fire } from './fire.ts';
import { Follower } from './follow.ts';
import { ObstacleCheck } from './obstacle-check.ts';
import { SessionFinder } from './session-finder.ts';
import { changeLedger, ledgerProblems, readLedger } from './store.ts';

/** A timer does not count time asleep, so the clock is read this often while anything waits. */
const TICK = 4 * SECOND;
const QUICK_TICK = SECOND;

const inUse = (ledger: Ledger): Trigger[] =>
  ledger.triggers.filter((trigger) => trigger.enabled || retryOf(ledger, trigger));

/** Most ticks change nothing, and so take no lock. `change` may replace an entry's fields, but not alter their insides. */
async function changeIfNeeded<Told>(change: (ledger: Ledger) => Told[]): Promise<Told[]> {
  const ledger = readLedger();
  const trial = {
    triggers: ledger.triggers.map((trigger) => ({ ...trigger })),
    attempts: ledger.attempts.map((run) => ({ ...run })),
  };
  change(trial);
  return isDeepStrictEqual(trial, ledger) ? [] : changeLedger(change);
}

/** Fires what is due and follows what was fired. It keeps no timer while nothing waits. */
export class Scheduler {
  private readonly finder: SessionFinder;
  private readonly follower: Follower;
  private readonly obstacles: ObstacleCheck;
  private timer: NodeJS.Timeout | undefined;
  private state: 'idle' | 'busy' | 'again' | 'stopped' = 'idle';
  private causes: Message[] = [];
  /** What the last tick rested on. */
  private watched = { uids: new Set<string>(), ids: new Set<string>(), sources: [] as unknown };

  constructor(private readonly hub: Hub) {
    this.finder = new SessionFinder(hub);
    this.follower = new Follower(this.finder);
    this.obstacles = new ObstacleCheck(this.finder);
  }

  /** Most changes are of sessions that have no trigger, and cost nothing here. */
  hear({ changed, removed }: RowChanges): void {
    const { uids, ids, sources } = this.watched;
    const matters =
      changed.some(({ id, reason }) => ids.has(id) || reason === 'limited') || removed.some((uid) => uids.has(uid));
    if (matters || this.state === 'busy' || sources !== this.hub.snapshot.sources) this.wake();
  }

  wake(): void {
    if (this.state === 'busy') this.state = 'again';
    if (this.state !== 'idle') return;
    clearTimeout(this.timer);
    this.state = 'busy';
    this.hub.inBackground(this.tick().then((pause) => this.rest(pause)));
  }

  stop(): void {
    this.state = 'stopped';
    clearTimeout(this.timer);
    this.follower.keepOnly([]);
    this.hub.setProblems('triggers', []);
  }

  /** Returns how long to pause, or null to wait for a change. A step that fails holds up no other. */
  async tick(): Promise<number | null> {
    const causes: Message[] = [];
    const guarded = async <Result>(step: () => Result | Promise<Result>): Promise<Result | undefined> => {
      try {
        return await step();
      } catch (error) {
        causes.push(causeOf(error));
        return undefined;
      }
    };
    const ledger = await guarded(readLedger);
    if (ledger) {
      const open = ledger.attempts.filter(isOpen);
      this.follower.keepOnly(open);
      for (const run of open) await guarded(async () => this.tell(await this.follower.advance(run)));
      await guarded(() => this.keepUp());
      for (const { trigger, due } of (await guarded(() => dueNow(readLedger(), this.finder.view, Date.now()))) ?? []) {
        const leads = (): boolean => this.state !== 'stopped' && this.hub.leads();
        const run = await guarded(() => fire(this.finder, trigger, { due, leads }));
        await guarded(() => this.tell(run ?? null));
        // The next tick gives that run its space.
        if (run) break;
      }
      await guarded(() => this.checkObstacles());
    }
    const pause = ledger && (await guarded(() => this.pause()));
    this.report(causes);
    return causes.length > 0 || pause === undefined ? TICK : pause;
  }

  private rest(pause: number | null): void {
    if (this.state === 'stopped') return;
    // After a failure, only the timer asks again: our own report of it is a change too.
    const wait = this.state === 'again' && this.causes.length === 0 ? 0 : pause;
    if (wait !== null) this.timer = setTimeout(() => this.wake(), wait);
    this.state = 'idle';
  }

  private async keepUp(): Promise<void> {
    await this.finder.cover(inUse(readLedger()));
    const { homes } = this.hub.settings;
    const withdrawn = await changeIfNeeded((ledger) => {
      followSessions(ledger, this.finder, homes);
      for (const trigger of ledger.triggers) trigger.isFromSettings ||= isInSettings(trigger, homes);
      return keepUp(ledger, this.finder.view, Date.now(), () => randomBytes(8).toString('hex'));
    });
    for (const run of withdrawn) this.tell(run);
  }

  private async checkObstacles(): Promise<void> {
    const obstacles = await this.obstacles.of(readLedger().triggers);
    if (obstacles.size === 0) return;
    const hindered = await changeIfNeeded((ledger) => noteObstacles(ledger, obstacles));
    for (const trigger of new Map(hindered.map((each) => [each.uid, each])).values()) {
      const notice = obstacleNotice(trigger, this.finder.view);
      if (notice) this.hub.notify(notice);
    }
  }

  private pause(): number | null {
    const [ledger, { view }, now] = [readLedger(), this.finder, Date.now()];
    const [triggers, open] = [inUse(ledger), ledger.attempts.filter(isOpen)];
    const targets = [...triggers, ...open];
    this.watched = {
      uids: new Set(targets.map(({ uid }) => uid)),
      // A session can come back under another account's folder.
      ids: new Set(targets.map(({ sessionId }) => sessionId)),
      sources: this.hub.snapshot.sources,
    };
    const waits = triggers.map(
      (trigger) => (runOf(whatNext(trigger, ledger, view, now))?.dueAt ?? trigger.endsAt ?? Infinity) - now,
    );
    if (open.some(({ outcome }) => outcome === 'sending') || waits.some((wait) => wait < TICK)) return QUICK_TICK;
    const needsClock = open.length > 0 || waits.some(Number.isFinite);
    return needsClock || !triggers.every((trigger) => this.finder.isFollowed(trigger)) ? TICK : null;
  }

  private tell(run: Run | null): void {
    const notice = run && noticeOf(run, readLedger(), this.finder.view, Date.now());
    if (notice) this.hub.notify(notice);
  }

  private report(causes: Message[]): void {
    if (this.state === 'stopped') return;
    const distinct = causes.filter(
      (cause, index) => causes.findIndex((other) => isDeepStrictEqual(other, cause)) === index,
    );
    const problems = distinct.map((message): Problem => ({ subject: { code: 'auto-resume' }, message }));
    this.hub.setProblems('triggers', [...problems, ...ledgerProblems()]);
    if (distinct.length > 0 && this.causes.length === 0) this.hub.notify(HELD_UP);
    this.causes = distinct;
  }
}
