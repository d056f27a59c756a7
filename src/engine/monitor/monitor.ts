import type { SnapshotPart } from '../../core/snapshot.ts';
import type { Thresholds } from '../../core/state/thresholds.ts';
import { messageOf } from '../../core/text.ts';
import { SECOND } from '../../core/time.ts';
import type { SourceSpec } from '../providers/provider.ts';
import { firstLook, nextDue } from './first-look.ts';
import { type Reach, SourceMonitor } from './source-monitor.ts';
import { SourceWatch } from './source-watch.ts';

/** Bursts of events are taken together, this far apart. */
const LOOK_GAP = 15;
const SIZE_CHECK_EVERY = 300;
const BUSY_CHECK_EVERY = SECOND;
/** A timer that is this late, by the wall clock, has slept. */
const SLEEP_GAP = 10 * SECOND;
const REACHES: Reach[] = ['events', 'live', 'all'];

export interface MonitorListener {
  /** Called with the first result, and then at each change. */
  onPart(part: SnapshotPart): void;
  /** The machine slept, or its clock was changed. */
  onWake?(): void;
}

export interface MonitorHandle {
  setThresholds(thresholds: Thresholds): void;
  /** Looks at everything now. */
  refresh(): void;
  close(): void;
}

/** Keeps one source's part of the snapshot up to date. */
export class Monitor implements MonitorHandle {
  private readonly source: SourceMonitor;
  private readonly watch: SourceWatch;
  private requested: Reach | null = null;
  private isLooking = true;
  private isClosed = false;
  private hasFailed = false;
  private timer: NodeJS.Timeout | undefined;
  private lookedAt = Date.now();
  private readonly last = { look: 0, live: 0, all: performance.now() };
  private published = '';

  constructor(
    spec: SourceSpec,
    private thresholds: Thresholds,
    private readonly listener: MonitorListener,
  ) {
    this.source = new SourceMonitor(spec, () => this.request('live'));
    this.watch = new SourceWatch(this.source, (reach) => this.request(reach));
    void this.run(() => firstLook(this.source, thresholds));
  }

  setThresholds(thresholds: Thresholds): void {
    this.thresholds = thresholds;
    this.request('live');
  }

  refresh(): void {
    this.request('all');
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.watch.close();
  }

  private request(reach: Reach): void {
    const wasRequested = this.requested !== null;
    if (REACHES.indexOf(reach) > REACHES.indexOf(this.requested ?? 'events') || !wasRequested) this.requested = reach;
    if (!wasRequested && !this.isLooking) this.schedule();
  }

  /** How long until each kind of look is due. */
  private waits(): Record<Reach, number> {
    const now = performance.now();
    const busyCheck = this.source.isBusy ? this.last.live + BUSY_CHECK_EVERY - now : Infinity;
    return {
      events: this.requested ? this.last.look + LOOK_GAP - now : Infinity,
      live: Math.min(busyCheck, nextDue(this.source) - Date.now()),
      all: this.last.all + this.thresholds.pollSeconds * SECOND - now,
    };
  }

  private schedule(): void {
    if (this.isClosed) return;
    clearTimeout(this.timer);
    const wait = Math.min(...Object.values(this.waits()), this.watch.wantsTimer ? SIZE_CHECK_EVERY : Infinity);
    // What a failed look left pending is still due, and must not make it spin.
    this.timer = setTimeout(() => this.tick(), Math.ceil(Math.max(this.hasFailed ? SECOND : 0, wait)));
  }

  private tick(): void {
    this.isLooking = true;
    if (this.watch.wantsTimer) this.watch.check();
    const waits = this.waits();
    for (const due of ['live', 'all'] as const) if (waits[due] < 1) this.request(due);
    const reach = this.requested;
    this.requested = null;
    if (reach) {
      void this.run(() => this.look(reach));
    } else {
      this.isLooking = false;
      this.schedule();
    }
  }

  private async look(reach: Reach): Promise<void> {
    const now = Date.now();
    const gap = now - this.lookedAt;
    if (gap < -SECOND || gap > this.thresholds.pollSeconds * SECOND + SLEEP_GAP) {
      for (const { tracker } of this.source.threads.values()) tracker.wake(now);
      this.listener.onWake?.();
    }
    this.lookedAt = now;
    this.last.look = performance.now();
    if (reach !== 'events') this.last.live = this.last.look;
    if (reach === 'all') this.last.all = this.last.look;
    this.watch.beforeLook(reach);
    await this.source.look(reach, this.thresholds, false);
  }

  private async run(look: () => Promise<void>): Promise<void> {
    const failure = await look().then(() => null, messageOf);
    this.hasFailed = failure !== null;
    if (this.isClosed) return this.watch.close();
    this.watch.afterLook();
    const part = this.source.part();
    part.problems.push(...this.watch.problems());
    if (failure) part.problems.push({ subject: this.source.spec.root, message: `Cannot be followed: ${failure}` });
    const text = JSON.stringify(part);
    this.isLooking = false;
    this.schedule();
    if (text === this.published) return;
    this.published = text;
    this.listener.onPart(part);
  }
}
