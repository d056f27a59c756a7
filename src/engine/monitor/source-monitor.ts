import type { PartUpdate } from '../../core/combine.ts';
import { isSame } from '../../core/same.ts';
import type { Problem, SnapshotPart, Source } from '../../core/snapshot.ts';
import { NO_SIGNAL } from '../../core/state/evidence.ts';
import { FollowedSession } from '../../core/state/followed-session.ts';
import type { SessionReading } from '../../core/state/session-reading.ts';
import type { Thresholds } from '../../core/state/thresholds.ts';
import { DAY, SECOND } from '../../core/time.ts';
import { statOf } from '../../system/files.ts';
import { providerOf } from '../providers/index.ts';
import type { LiveProbe, SessionStore } from '../providers/provider.ts';
import { Gauges } from './gauges.ts';
import { Retention } from './retention.ts';
import { RowKeeper, setMember } from './row-keeper.ts';
import { openProbe } from './shared-probe.ts';

const LABELS_EVERY = 30 * SECOND;

/** What a look takes in besides the store's own news and the rows whose time has come. */
export interface Look {
  /** Files of live signals that have changed. */
  signals?: string[];
  /** Check that the known processes still run. */
  processes?: boolean;
  /** Read every live session and signal again. */
  live?: boolean;
  /** Also look where no event would tell, and let go of what is old. */
  all?: boolean;
}

interface Options {
  /** Asks for a look. Without it nothing is watched. */
  request?: (look: Look) => void;
  /** The store may watch its files. */
  hasEvents?: boolean;
  /** Sessions whose id passes are listed whatever their age. */
  isPinned?: (id: string) => boolean;
  /** Someone waits for the answer, so a quiet turn's connections get one glance and are not watched for seconds. */
  isInAHurry?: boolean;
}

/** Where only a limit's text gives its reset. The date libraries are heavy, and rarely needed. */
async function readResetTime({ turn }: SessionReading): Promise<void> {
  const ending = turn?.ending;
  if (!turn || ending?.reason !== 'limited' || ending.resetsAt !== null || !ending.detail) return;
  ending.resetsAt = (await import('../../core/state/reset-time.ts')).readResetTime(ending.detail, turn.activityDate);
}

/** Follows the sessions of one source. A look reads only the records and signals that have changed. */
export class SourceMonitor {
  readonly store: SessionStore;
  readonly probe: LiveProbe | undefined;
  readonly sessions = new Map<string, FollowedSession>();
  readonly keeper: RowKeeper;
  private readonly gauges: Gauges;
  private readonly retention: Retention;
  private readonly faulty = new Set<FollowedSession>();
  private openList: string[] = [];
  private openIds = new Set<string>();
  private isFound = false;
  private labelsReadAt = 0;
  private hasLooked = false;

  constructor(
    readonly source: Source,
    private readonly options: Options = {},
  ) {
    const { request, hasEvents, isPinned, isInAHurry = false } = options;
    const provider = providerOf(source.provider);
    this.store = provider.openSessions(source, request && hasEvents ? () => request({}) : undefined);
    this.probe = openProbe(provider, source, () => request?.({ live: true }));
    this.gauges = new Gauges(source.id);
    this.retention = new Retention(source, this.store, (id) => this.openIds.has(id) || isPinned?.(id) === true);
    const { store, probe } = this;
    const onNews = (): void => request?.({});
    this.keeper = new RowKeeper(source, this.sessions, { store, probe, isPinned, isInAHurry, onNews });
  }

  get liveIds(): string[] {
    return [...this.keeper.liveOnes].map(({ id }) => id);
  }

  async look(look: Look, thresholds: Thresholds, atOnce = false): Promise<void> {
    if (look.all) {
      this.isFound = statOf(this.source.root) !== null;
      await this.gauges.readNoted();
    }
    // An agent that is not installed costs no more than that one question.
    if (!this.isFound && this.sessions.size === 0) return;
    const count = this.sessions.size;
    const written = await this.readChanges(look);
    await this.askProbe(look, written);
    const now = Date.now();
    if (this.sessions.size > count || !this.hasLooked || Math.abs(now - this.labelsReadAt) > LABELS_EVERY)
      this.readLabels(now);
    if (look.all) this.takeNotedContexts();
    if (look.live) for (const session of this.keeper.liveOnes) this.keeper.stale.add(session);
    this.keeper.markDue(now, look.all === true || atOnce);
    await this.keeper.update({ now, thresholds, atOnce }, !this.hasLooked || atOnce);
    if (look.all) this.letGo(now);
    this.hasLooked = true;
  }

  /** The machine slept or its clock jumped. */
  wake(now: number): void {
    for (const session of this.sessions.values()) session.tracker.wake(now);
    this.rejudge();
  }

  rejudge(): void {
    for (const session of this.sessions.values()) this.keeper.stale.add(session);
  }

  /** What has changed since this was last asked. */
  takeUpdate(): PartUpdate {
    return { ...this.keeper.rows.takeChanges(), ...this.rest() };
  }

  part(): SnapshotPart {
    return { sessions: this.keeper.rows.all(), ...this.rest() };
  }

  close(): void {
    this.store.close();
    this.probe?.close?.();
    this.keeper.requests.close();
  }

  private rest(): Omit<SnapshotPart, 'sessions'> {
    const problems: Problem[] = [
      ...this.store.problems(),
      ...(this.probe?.problems?.() ?? []),
      ...[...this.faulty].flatMap(({ reading }) => reading?.problems ?? []),
      ...this.retention.problems(),
    ];
    const { sharedBy: _, ...source } = this.source;
    return { sources: [{ ...source, found: this.isFound, usage: this.gauges.current() }], problems };
  }

  /** Follows the sessions that have written or been opened, reads them, and returns those that changed. */
  private async readChanges({ signals, processes = false, live, all = false }: Look): Promise<Set<FollowedSession>> {
    const { store, probe } = this;
    const due = new Set(live || all ? this.keeper.liveOnes : []);
    const changed = new Set<FollowedSession>();
    // Signals lead the records, so reading them first leaves the records at least as new.
    const changes = { paths: live || all ? null : (signals ?? []), recheck: processes || live === true || all };
    const isAsked = signals !== undefined || changes.recheck;
    const openList = probe && isAsked ? await probe.refresh(changes, this.sessions) : this.openList;
    const opened = openList === this.openList ? [] : openList.filter((id) => !this.openIds.has(id));
    if (openList !== this.openList) [this.openList, this.openIds] = [openList, new Set(openList)];
    const refs = await store.changed(Date.now() - this.retention.lookBack, all);
    const { isPinned } = this.options;
    if (isPinned && !this.hasLooked) refs.push(...(await store.find(isPinned)));
    for (const id of [...opened, ...this.retention.admit(refs, this.sessions, Date.now())]) {
      const session = this.sessions.get(id) ?? this.follow(id);
      due.add(session);
      if (!session.judgement) changed.add(session);
    }
    if (all) for (const session of this.faulty) due.add(session);
    for (const session of due) if (await this.read(session)) changed.add(session);
    return changed;
  }

  private follow(id: string): FollowedSession {
    const session = new FollowedSession(id, this.source);
    if (this.hasLooked) session.tracker.witnessBirth();
    this.sessions.set(id, session);
    return session;
  }

  /** Whether anything changed. */
  private async read(session: FollowedSession): Promise<boolean> {
    const reading = await this.store.read(session.id);
    if (reading === session.reading) return false;
    if (reading) await readResetTime(reading);
    if (reading?.usage && reading.usage !== session.reading?.usage) this.gauges.add(reading.usage);
    session.reading = reading;
    this.keeper.noteChange(session);
    setMember(this.faulty, session, (reading?.problems.length ?? 0) > 0);
    return true;
  }

  private async askProbe(look: Look, written: Set<FollowedSession>): Promise<void> {
    const { probe } = this;
    for (const session of written) this.keeper.stale.add(session);
    if (!probe) return;
    const asked = new Set(look.all ? this.sessions.values() : written);
    const changed = probe.takeChanged?.();
    if (look.live || (!changed && (look.processes || look.signals)))
      for (const session of this.keeper.liveOnes) asked.add(session);
    for (const id of changed ?? (look.live || look.signals ? this.openIds : [])) {
      const session = this.sessions.get(id);
      if (!session) continue;
      asked.add(session);
      if (changed) this.keeper.stale.add(session);
    }
    const sessions = [...asked];
    const lives = sessions.length > 0 ? await probe.liveOf(sessions, Date.now(), this.sessions) : [];
    for (const [index, session] of sessions.entries()) {
      const live = lives[index] ?? NO_SIGNAL;
      if (isSame(live, session.live)) continue;
      session.live = live;
      this.keeper.noteChange(session);
    }
  }

  private takeNotedContexts(): void {
    for (const session of this.sessions.values()) {
      const noted = this.gauges.contextOf(session.id);
      if (noted?.at === session.notedContext?.at) continue;
      session.notedContext = noted;
      this.keeper.stale.add(session);
    }
  }

  private readLabels(now: number): void {
    const { probe } = this;
    this.labelsReadAt = now;
    probe?.readLabels?.(this.options.isPinned ? 0 : now - DAY);
    for (const session of this.sessions.values()) {
      if (!isSame(probe?.labelOf?.(session.id) ?? {}, session.label)) this.keeper.stale.add(session);
    }
  }

  private letGo(now: number): void {
    const old = this.retention.expired(this.sessions, (id) => this.keeper.rows.get(id), now);
    for (const session of old) {
      this.keeper.remove(session, now);
      this.sessions.delete(session.id);
      this.faulty.delete(session);
      this.store.forget(session.id);
    }
    if (old.length > 0) this.gauges.reset([...this.sessions.values()].flatMap(({ reading }) => reading?.usage ?? []));
  }
}
