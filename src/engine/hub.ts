import { EventEmitter } from 'node:events';
import { setImmediate as nextTick } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Alert, Notice } from '../core/alerts/alerts.ts';
import type { PushWords } from '../core/alerts/push-request.ts';
import { Combiner, type RowChanges } from '../core/combine.ts';
import { causeOf } from '../core/messages/message.ts';
import { DEFAULT_SETTINGS, type Home, type Settings } from '../core/settings/settings.ts';
import type { Problem, Session, Snapshot, SnapshotPart } from '../core/snapshot.ts';
import { SECOND } from '../core/time.ts';
import { signatureOf, statOf } from '../system/files.ts';
import { rereadTimeZone } from '../system/time-zone.ts';
import { Alerting } from './alerts/alerting.ts';
import { loadAnnotate } from './annotate.ts';
import type { Leadership } from './leader.ts';
import { LocalMonitors } from './monitor/local-monitors.ts';
import type { StartMonitor } from './monitor/monitor-thread.ts';
import { LEADER_SERVICES, type RunningServices, SOURCE_SERVICES, startServices } from './services.ts';
import { loadSettings, settingsPath } from './settings/settings-file.ts';
import { dataFolder } from './store/data-folder.ts';
import { markSeen } from './store/seen-file.ts';

interface HubOptions {
  /** Reads the agents' files on another thread. */
  threaded?: boolean;
  /** Fires triggers and sends pushes, whenever no other process does. */
  acts?: boolean;
  /** The sentences of a push, in the user's language. */
  pushWords?: (settings: Settings) => Promise<PushWords>;
  /** Resolves once the first snapshot has been drawn, where that takes more than a moment. */
  drawn?: () => Promise<unknown>;
  /** Leaves out other machines. */
  localOnly?: boolean;
  /** Seconds since the user last touched this machine. Without it they count as away. */
  idleSeconds?: () => number;
}

interface HubEvents {
  /** A row that did not change is the same object as before. */
  snapshot: [Snapshot, RowChanges];
  settings: [Settings];
  alert: [Alert];
  notice: [Notice];
  /** The machine slept, or its clock was changed. */
  wake: [];
  /** This process has become the one that acts. */
  acting: [];
  /** Some file in the data folder may have changed. */
  data: [];
}

/** A busy hour makes V8 grow its space for new objects to 32 MB or more, though a hub keeps about 5 MB. */
async function stopYoungHeapGrowing(): Promise<void> {
  (await import('node:v8')).setFlagsFromString('--semi-space-growth-factor=1');
}

/** The running engine: joins every source into one snapshot, and holds the settings. Each view is a listener. */
export class Hub extends EventEmitter<HubEvents> {
  settings: Settings = DEFAULT_SETTINGS;
  private readonly combiner = new Combiner();
  private readonly alerting = new Alerting(this, (alert) => this.emit('alert', alert));
  private readonly stops: (() => void)[] = [() => this.alerting.close()];
  private leadership: Leadership | undefined;
  private monitors: LocalMonitors | undefined;
  private otherHomes: Home[] = [];
  private settingsSignature: string | null = null;
  private state: 'opening' | 'open' | 'closed' = 'opening';

  constructor(readonly options: HubOptions) {
    super();
    this.setMaxListeners(0);
  }

  get snapshot(): Snapshot {
    return this.combiner.snapshot;
  }

  session(uid: string): Session | undefined {
    return this.combiner.rows.get(uid);
  }

  async open(): Promise<void> {
    const start = await this.monitorStarter();
    if ((await this.readSettings()) && this.options.acts) {
      const { setAsideDamagedSettings } = await import('./settings/settings-store.ts');
      this.setProblems('set aside', await setAsideDamagedSettings().catch(() => []));
      await this.readSettings();
    }
    const monitors = new LocalMonitors(start, {
      onUpdate: (source, update) => {
        if (update) this.combiner.update(source, update);
        else this.combiner.set(source, null);
        this.publish();
      },
      onWake: () => this.wake(),
    });
    this.monitors = monitors;
    this.own(() => monitors.close());
    await monitors.follow(this.settings, this.otherHomes);
    this.combiner.annotateWith(await loadAnnotate(this.options.acts));
    this.state = 'open';
    this.publish();
    // The first snapshot is drawn before anything else is loaded.
    const drawn = this.options.drawn?.() ?? nextTick();
    this.inBackground(drawn.then(() => this.keepUp()).then(stopYoungHeapGrowing));
  }

  /** Rejects with the cause of a bad value. */
  async changeSettings(change: (draft: Settings) => void, chosenKey?: string): Promise<void> {
    const { changeSettings } = await import('./settings/settings-store.ts');
    const problems = await changeSettings(change, chosenKey);
    if (problems.length > 0) this.setProblems('set aside', problems);
    this.settingsSignature = null;
    await this.readSettings();
  }

  async markSeen(session: Session): Promise<void> {
    await markSeen(session);
    await this.annotate();
  }

  /** Call it after writing something that rows are annotated with. Another process's writes are noticed anyway. */
  async annotate(): Promise<void> {
    this.combiner.annotateWith(await loadAnnotate(this.options.acts));
    this.publish();
  }

  /** For work that nobody waits for. Its failure is listed as a problem. */
  inBackground(work: Promise<unknown> | undefined): void {
    work?.catch((error: unknown) =>
      this.setProblems('background', [
        { subject: { code: 'app-name' }, message: { code: 'service-failed', cause: causeOf(error) } },
      ]),
    );
  }

  /** Looks at everything now. Call it when the machine wakes. */
  refresh(): void {
    this.monitors?.refresh();
    this.wake();
  }

  /** Ask right before firing a trigger or sending a push. */
  leads(): boolean {
    return this.leadership?.leads() ?? false;
  }

  notify(notice: Notice): void {
    this.emit('notice', notice);
  }

  /** Follows these folders too, without storing them. */
  setOtherHomes(homes: Home[]): void {
    this.otherHomes = homes;
    this.inBackground(this.monitors?.follow(this.settings, homes));
  }

  /** Adds, replaces or removes a named part of the snapshot. */
  setPart(name: string, part: SnapshotPart | null): void {
    this.combiner.set(name, part);
    this.publish();
  }

  setProblems(name: string, problems: Problem[]): void {
    this.setPart(name, { sessions: [], sources: [], problems });
  }

  close(): void {
    this.state = 'closed';
    for (const stop of this.stops.splice(0).reverse()) stop();
  }

  private own(stop: () => void): void {
    if (this.state === 'closed') stop();
    else this.stops.push(stop);
  }

  private wake(): void {
    rereadTimeZone();
    this.alerting.wake();
    this.emit('wake');
  }

  private publish(): void {
    const changes = this.state === 'open' && this.combiner.settle();
    if (!changes) return;
    this.alerting.update(changes);
    this.emit('snapshot', this.snapshot, changes);
  }

  private async monitorStarter(): Promise<StartMonitor> {
    if (!this.options.threaded) {
      const { Monitor } = await import('./monitor/monitor.ts');
      return (...args) => new Monitor(...args);
    }
    const { openMonitorThread } = await import('./monitor/monitor-thread.ts');
    const thread = openMonitorThread((error) =>
      this.setProblems('thread', [
        { subject: { code: 'app-name' }, message: { code: 'monitor-stopped', cause: causeOf(error) } },
      ]),
    );
    this.own(thread.close);
    return thread.start;
  }

  /** Returns whether the file is unusable. An editor may be half way through saving it, so the last settings stay. */
  private async readSettings(): Promise<boolean> {
    const signature = signatureOf(statOf(settingsPath()));
    if (signature === this.settingsSignature) return false;
    this.settingsSignature = signature;
    const { settings, problems, isUnusable } = await loadSettings();
    if (!isUnusable && !isDeepStrictEqual(settings, this.settings)) {
      this.settings = settings;
      this.inBackground(this.monitors?.follow(settings, this.otherHomes));
      this.emit('settings', settings);
    }
    this.setProblems('settings', problems);
    return isUnusable;
  }

  private async keepUp(): Promise<void> {
    const onData = (path?: string): void => {
      // The leader touches its claim all the time.
      if (path?.endsWith('acting.json')) return;
      this.inBackground(this.readSettings());
      this.inBackground(this.annotate());
      this.emit('data');
    };
    const { watchFolders } = await import('../system/disk/watch-folders.ts');
    this.own(watchFolders([dataFolder()], onData));
    const poll = setInterval(() => {
      rereadTimeZone();
      onData();
    }, 6 * SECOND);
    this.own(() => clearInterval(poll));
    if (!this.options.localOnly) this.own(startServices(SOURCE_SERVICES, this).stop);
    if (this.options.acts) await this.offerToLead();
  }

  private async offerToLead(): Promise<void> {
    const { Leadership } = await import('./leader.ts');
    let running: RunningServices | undefined;
    const leadership = new Leadership({
      onChange: (leads) => {
        running?.stop();
        running = leads ? startServices(LEADER_SERVICES, this) : undefined;
        void running?.started.then(() => this.emit('acting'));
      },
      onFailure: (message) =>
        this.setProblems('leader', message ? [{ subject: { code: 'triggers-and-pushes-off' }, message }] : []),
    });
    this.leadership = leadership;
    this.own(() => {
      running?.stop();
      leadership.stop();
    });
  }
}

/** Resolves once the first snapshot exists. */
export async function openHub(options: HubOptions = {}): Promise<Hub> {
  const hub = new Hub(options);
  await hub.open();
  return hub;
}
