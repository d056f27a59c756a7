import type { PartUpdate } from '../../core/combine.ts';
import { causeOf } from '../../core/messages/message.ts';
import { isSame } from '../../core/same.ts';
import type { Source } from '../../core/snapshot.ts';
import type { Thresholds } from '../../core/state/thresholds.ts';
import { hasSlept, SECOND } from '../../core/time.ts';
import { firstLook } from './first-look.ts';
import { type Look, SourceMonitor } from './source-monitor.ts';
import { SourceWatch } from './source-watch.ts';

/** Bursts of events are taken together, this far apart. */
const LOOK_GAP = 15;
/** A CLI writes its transcript and its signals within this long of each other, and one look takes in both. */
const GATHER = 4;
const SIZE_CHECK_EVERY = 300;
const BUSY_CHECK_EVERY = SECOND;

export interface MonitorListener {
  /** Called with the first result, and then at each change. */
  onUpdate(update: PartUpdate): void;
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
  private readonly monitor: SourceMonitor;
  private readonly watch: SourceWatch;
  private requested: Look | null = null;
  private isLooking = true;
  private isClosed = false;
  private hasFailed = false;
  private timer: NodeJS.Timeout | undefined;
  private lookedAt = Date.now();
  private readonly last = { request: 0, look: 0, processes: 0, all: performance.now() };
  private published: Pick<PartUpdate, 'sources' | 'problems'> | null = null;

  constructor(
    source: Source,
    private thresholds: Thresholds,
    private readonly listener: MonitorListener,
  ) {
    const hasEvents = source.host === null && process.env.AGENT_ISLAND_EVENTS !== 'off';
    const request = (look: Look): void => this.request(look);
    this.monitor = new SourceMonitor(source, { request, hasEvents });
    this.watch = new SourceWatch(this.monitor, hasEvents, request);
    void this.run({ all: true }, () => firstLook(this.monitor, thresholds));
  }

  setThresholds(thresholds: Thresholds): void {
    if (isSame(thresholds, this.thresholds)) return;
    this.thresholds = thresholds;
    this.monitor.rejudge();
    this.request({ live: true });
  }

  refresh(): void {
    this.request({ all: true });
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.watch.close();
    this.monitor.close();
  }

  private request(look: Look): void {
    const before = this.requested;
    const signals = before?.signals && look.signals && [...before.signals, ...look.signals];
    this.requested = { ...before, ...look, ...(signals && { signals }) };
    if (before) return;
    this.last.request = performance.now();
    if (!this.isLooking) this.schedule();
  }

  /** How long until each kind of look is due. */
  private waits(): Record<'events' | 'rows' | 'processes' | 'all', number> {
    const now = performance.now();
    return {
      events: this.requested ? Math.max(this.last.look + LOOK_GAP, this.last.request + GATHER) - now : Infinity,
      rows: this.monitor.keeper.dueAt - Date.now(),
      processes: this.monitor.keeper.busyOnes.size > 0 ? this.last.processes + BUSY_CHECK_EVERY - now : Infinity,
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
    // A verdict that has stood long enough is shown only if its process is as it was.
    if (waits.rows < 1 || waits.processes < 1) this.request({ processes: true });
    if (waits.all < 1) this.request({ all: true });
    const look = this.requested;
    this.requested = null;
    if (look) return void this.run(look, () => this.look(look));
    this.isLooking = false;
    this.schedule();
  }

  private async look(look: Look): Promise<void> {
    const now = Date.now();
    if (hasSlept(this.lookedAt, now, this.thresholds.pollSeconds * SECOND)) {
      this.monitor.wake(now);
      this.listener.onWake?.();
    }
    this.lookedAt = now;
    this.last.look = performance.now();
    if (look.processes || look.live || look.all) this.last.processes = this.last.look;
    if (look.all) this.last.all = this.last.look;
    await this.monitor.look(look, this.thresholds);
  }

  private async run(look: Look, work: () => Promise<void>): Promise<void> {
    const cause = await work().then(() => null, causeOf);
    this.hasFailed = cause !== null;
    if (this.isClosed) return this.close();
    this.watch.afterLook(look);
    const { changed, removed, ...rest } = this.monitor.takeUpdate();
    if (cause) rest.problems.push({ subject: this.monitor.source.root, message: { code: 'cannot-follow', cause } });
    this.isLooking = false;
    this.schedule();
    if (changed.length + removed.length === 0 && isSame(rest, this.published)) return;
    this.published = rest;
    this.listener.onUpdate({ changed, removed, ...rest });
  }
}
