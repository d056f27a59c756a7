import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { Alert, Notice } from '../core/alerts/alerts.ts';
import { DEFAULT_SETTINGS, type Home, type Settings } from '../core/settings/settings.ts';
import { combine, type Problem, type Session, type Snapshot, type SnapshotPart } from '../core/snapshot.ts';
import { messageOf } from '../core/text.ts';
import { SECOND } from '../core/time.ts';
import { signatureOf, statOf } from '../system/files.ts';
import { Alerting } from './alerts/alerting.ts';
import { LocalMonitors } from './monitor/local-monitors.ts';
import type { StartMonitor } from './monitor/monitor-thread.ts';
import { dataFolder } from './store/data-folder.ts';
import { assemble, markSeen } from './store/seen-file.ts';
import { loadSettings, settingsPath } from './store/settings-file.ts';
import type { OpenStore } from './store/settings-store.ts';

export type { OpenStore };

/** Starts something that lives on a hub, and returns a way to stop it. */
type Service = (hub: Hub) => () => void;

// A service is a file. Feeds add to the snapshot of every hub; duties run only in the process that acts.
const FEEDS = import.meta.glob<Service>(
  ['./monitor/shell-homes.ts', './remote/ssh-hosts.ts', './remote/wsl/follow-wsl.ts'],
  { import: 'default' },
);
const DUTIES = import.meta.glob<Service>(
  [
    './auto-resume/limit-lifted.ts',
    './log.ts',
    './alerts/push.ts',
    './alerts/share-notices.ts',
    './auto-resume/run-triggers.ts',
  ],
  { import: 'default' },
);

interface HubOptions {
  /** Reads the agents' files on another thread. */
  threaded?: boolean;
  openStore?: OpenStore;
  /** Fires triggers and sends pushes, whenever no other process does. */
  acts?: boolean;
  /** Leaves out other machines. */
  localOnly?: boolean;
  /** Seconds since the user last touched this machine. Without it they count as away. */
  idleSeconds?: () => number;
}

interface HubEvents {
  snapshot: [Snapshot];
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
  snapshot: Snapshot = combine([]);
  settings: Settings = DEFAULT_SETTINGS;
  private readonly parts = new Map<string, SnapshotPart>();
  private readonly alerting = new Alerting(this, (alert) => this.emit('alert', alert));
  private readonly stops: (() => void)[] = [() => this.alerting.close()];
  private monitors: LocalMonitors | undefined;
  private otherHomes: Home[] = [];
  private settingsSignature: string | null = null;
  private published = '';
  private state: 'opening' | 'open' | 'closed' = 'opening';

  constructor(readonly options: HubOptions) {
    super();
    this.setMaxListeners(0);
  }

  async open(): Promise<void> {
    const start = await this.monitorStarter();
    if ((await this.readSettings()) && this.options.acts) {
      const { setAsideCorruptSettings } = await import('./store/settings-store.ts');
      this.setProblems('set aside', await setAsideCorruptSettings().catch(() => []));
      await this.readSettings();
    }
    const monitors = new LocalMonitors(start, {
      onPart: (source, part) => this.setPart(source, part),
      onWake: () => this.wake(),
    });
    this.monitors = monitors;
    this.own(() => monitors.close());
    await monitors.follow(this.settings, this.otherHomes);
    this.state = 'open';
    this.publish();
    // The first snapshot is drawn before anything else is loaded.
    setImmediate(() => void this.startServices().then(stopYoungHeapGrowing));
  }

  /** Rejects with the cause of a bad value. */
  async changeSettings(change: (draft: Settings) => void): Promise<void> {
    const { changeSettings } = await import('./store/settings-store.ts');
    const problems = await changeSettings(change, this.options.openStore);
    if (problems.length > 0) this.setProblems('set aside', problems);
    this.settingsSignature = null;
    await this.readSettings();
  }

  async markSeen(session: Session): Promise<void> {
    await markSeen(session);
    this.publish();
  }

  /** Looks at everything now. Call it when the machine wakes. */
  refresh(): void {
    this.monitors?.refresh();
    this.wake();
  }

  notify(notice: Notice): void {
    this.emit('notice', notice);
  }

  /** Follows these folders too, without storing them. */
  setOtherHomes(homes: Home[]): void {
    this.otherHomes = homes;
    void this.monitors?.follow(this.settings, homes);
  }

  /** Adds, replaces or removes a named part of the snapshot. */
  setPart(name: string, part: SnapshotPart | null): void {
    if (part) this.parts.set(name, part);
    else this.parts.delete(name);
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
    this.alerting.wake();
    this.emit('wake');
  }

  private publish(): void {
    if (this.state !== 'open') return;
    const snapshot = assemble([...this.parts].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, part]) => part));
    const text = JSON.stringify(snapshot);
    if (text === this.published) return;
    this.published = text;
    this.snapshot = snapshot;
    this.alerting.update();
    this.emit('snapshot', snapshot);
  }

  private async monitorStarter(): Promise<StartMonitor> {
    if (!this.options.threaded) {
      const { Monitor } = await import('./monitor/monitor.ts');
      return (...args) => new Monitor(...args);
    }
    const { openMonitorThread } = await import('./monitor/monitor-thread.ts');
    const thread = openMonitorThread((error) =>
      this.setProblems('thread', [
        { subject: 'Agent Island', message: `Stopped watching, and needs a restart: ${messageOf(error)}` },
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
      void this.monitors?.follow(settings, this.otherHomes);
      this.emit('settings', settings);
    }
    this.setProblems('settings', problems);
    return isUnusable;
  }

  private async startServices(): Promise<void> {
    const onData = (): void => {
      void this.readSettings();
      this.publish();
      this.emit('data');
    };
    const { watchFolders } = await import('../system/watch-folders.ts');
    this.own(watchFolders([dataFolder()], onData));
    const poll = setInterval(onData, 6 * SECOND);
    this.own(() => clearInterval(poll));
    if (!this.options.localOnly) await this.startAll(FEEDS);
    if (!this.options.acts) return;
    const { whenActing } = await import('./leader.ts');
    const onActing = (): void => void this.startAll(DUTIES).then(() => this.emit('acting'));
    const subject = 'Triggers and pushes are off';
    this.own(whenActing(onActing, (message) => this.setProblems('acting', message ? [{ subject, message }] : [])));
  }

  private async startAll(services: Record<string, () => Promise<Service>>): Promise<void> {
    for (const load of Object.values(services)) {
      const start = await load();
      if (this.state === 'open') this.own(start(this));
    }
  }
}

/** Resolves once the first snapshot exists. */
export async function openHub(options: HubOptions = {}): Promise<Hub> {
  const hub = new Hub(options);
  await hub.open();
  return hub;
}
