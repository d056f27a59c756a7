import type { PartUpdate } from '../../core/combine.ts';
import { isSame } from '../../core/same.ts';
import { isRequest, type Problem, type Session, type SnapshotPart, type Source } from '../../core/snapshot.ts';
import { NO_SIGNAL } from '../../core/state/evidence.ts';
import { FollowedSession, type Surroundings } from '../../core/state/followed-session.ts';
import { listedUntil } from '../../core/state/row.ts';
import type { SessionReading } from '../../core/state/session-reading.ts';
import type { Thresholds } from '../../core/state/thresholds.ts';
import { DAY, SECOND } from '../../core/time.ts';
import { statOf } from '../../system/files.ts';
import { providerOf } from '../providers/index.ts';
import type { LiveProbe, SessionStore } from '../providers/provider.ts';
import { Families } from './families.ts';
import { Gauges } from './gauges.ts';
import { Repositories } from './repositories.ts';
import { Requests } from './requests.ts';
import { Retention } from './retention.ts';
import { openProbe } from './shared-probe.ts';
import { SourceRows } from './source-rows.ts';
import { VitalsWatch } from './vitals.ts';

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
}

/** Where only a limit's text gives its reset. The date libraries are heavy, and rarely needed. */
async function readResetTime({ turn }: SessionReading): Promise<void> {
  const ending = turn?.ending;
  if (!turn || ending?.reason !== 'limited' || ending.resetsAt !== null || !ending.detail) return;
  ending.resetsAt = (await import('../../core/state/reset-time.ts')).readResetTime(ending.detail, turn.activityDate);
}

const isBusy = ({ standing }: FollowedSession): boolean =>
  standing !== null && (standing.state === 'working' || (isRequest(standing.verdict.reason) && standing.needsYou));

/** The sessions of one source. A look judges only those whose evidence has changed or whose time has come. */
export class SourceMonitor {
  readonly store: SessionStore;
  readonly probe: LiveProbe | undefined;
  readonly sessions = new Map<string, FollowedSession>();
  readonly requests: Requests;
  readonly vitals: VitalsWatch;
  /** When time alone may next change a row. */
  dueAt = Infinity;
  private readonly rows = new SourceRows();
  private readonly families = new Families(this.sessions);
  private readonly gauges: Gauges;
  private readonly repositories = new Repositories();
  private readonly retention: Retention;
  private readonly liveOnes = new Set<FollowedSession>();
  private readonly busyOnes = new Set<FollowedSession>();
  private readonly faulty = new Set<FollowedSession>();
  /** To be judged at the next look. */
  private readonly stale = new Set<FollowedSession>();
  /** Those whose subagents' files, which raise no events, must be read at each look. */
  private readonly delegating = new Set<FollowedSession>();
  private openList: string[] = [];
  private openIds = new Set<string>();
  private isFound = false;
  private labelsReadAt = 0;
  private hasLooked = false;

  constructor(
    readonly source: Source,
    private readonly options: Options = {},
  ) {
    const { request, hasEvents, isPinned } = options;
    const provider = providerOf(source.provider);
    this.store = provider.openSessions(source, request && hasEvents ? () => request({}) : undefined);
    this.probe = openProbe(provider, source, () => request?.({ live: true }));
    this.gauges = new Gauges(source.id);
    this.retention = new Retention(source, this.store, (id) => this.openIds.has(id) || isPinned?.(id) === true);
    const onLearned = (id: string): void => {
      const session = this.sessions.get(id);
      if (session) this.stale.add(session);
      request?.({});
    };
    this.requests = new Requests(provider, source, onLearned);
    this.vitals = new VitalsWatch(this.busyOnes, ({ id }) => onLearned(id));
  }

  /** Something is at work or waits on a request, and its process could end without a trace on disk. */
  get isBusy(): boolean {
    return this.busyOnes.size > 0;
  }

  /** Something has been learned since the last look. */
  get hasNews(): boolean {
    return this.stale.size > 0;
  }

  get liveIds(): string[] {
    return [...this.liveOnes].map(({ id }) => id);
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
    if (this.sessions.size > count || !this.hasLooked || Math.abs(now - this.labelsReadAt) > LABELS_EVERY) {
      this.probe?.readLabels?.(this.options.isPinned ? 0 : now - DAY);
      this.labelsReadAt = now;
    }
    this.markStale(look, now, atOnce);
    const successorOf = (session: FollowedSession): string | null => this.families.successorOf(session);
    await this.judgeStale({ now, thresholds, atOnce, others: this.sessions, successorOf });
    if (look.all) this.letGo(now);
    this.hasLooked = true;
  }

  /** The machine slept or its clock jumped. */
  wake(now: number): void {
    for (const session of this.sessions.values()) session.tracker.wake(now);
    this.rejudge();
  }

  rejudge(): void {
    for (const session of this.sessions.values()) this.stale.add(session);
  }

  /** What has changed since this was last asked. */
  takeUpdate(): PartUpdate {
    return { ...this.rows.takeChanges(), ...this.rest() };
  }

  part(): SnapshotPart {
    return { sessions: this.rows.all(), ...this.rest() };
  }

  close(): void {
    this.store.close();
    this.probe?.close?.();
    this.requests.close();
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
    const due = new Set(live || all ? this.liveOnes : []);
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
      if (!session.standing) changed.add(session);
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
    for (const predecessor of this.families.note(session)) this.stale.add(predecessor);
    setMember(this.faulty, session, (reading?.problems.length ?? 0) > 0);
    return true;
  }

  private async askProbe(look: Look, written: Set<FollowedSession>): Promise<void> {
    const { probe } = this;
    for (const session of written) this.stale.add(session);
    if (!probe) return;
    const asked = new Set(look.all ? this.sessions.values() : written);
    const changed = probe.takeChanged?.();
    if (look.live || (!changed && (look.processes || look.signals)))
      for (const session of this.liveOnes) asked.add(session);
    for (const id of changed ?? (look.live || look.signals ? this.openIds : [])) {
      const session = this.sessions.get(id);
      if (!session) continue;
      asked.add(session);
      if (changed) this.stale.add(session);
    }
    const sessions = [...asked];
    const lives = sessions.length > 0 ? await probe.liveOf(sessions, Date.now(), this.sessions) : [];
    for (const [index, session] of sessions.entries()) {
      const live = lives[index] ?? NO_SIGNAL;
      if (isSame(live, session.live)) continue;
      session.live = live;
      this.families.note(session);
      this.stale.add(session);
    }
  }

  private markStale({ all, live }: Look, now: number, atOnce: boolean): void {
    if (all || atOnce || now >= this.dueAt || this.labelsReadAt === now) {
      this.dueAt = Infinity;
      for (const session of this.sessions.values()) {
        const isAloud = session.standing?.state !== 'idle' || session.standing.needsYou;
        const isRelabelled =
          this.labelsReadAt === now && !isSame(this.probe?.labelOf?.(session.id) ?? {}, session.label);
        if (session.dueAt <= now || isRelabelled || ((all || atOnce) && isAloud)) this.stale.add(session);
        else this.dueAt = Math.min(this.dueAt, session.dueAt);
      }
    }
    for (const session of live ? this.liveOnes : this.delegating) this.stale.add(session);
  }

  private async judgeStale(around: Surroundings): Promise<void> {
    const heads = new Set<FollowedSession>();
    for (const session of this.stale) {
      const head = this.sessions.get(session.id) === session && this.families.headOf(session);
      if (head) heads.add(head);
      if (head === session || head === false) continue;
      // A subagent's lock appears before the file that tells what it is.
      session.forgetVerdict();
      this.place(session, null, around.now);
    }
    this.stale.clear();
    for (const session of heads) {
      await this.gatherSubagents(session, around);
      session.label = this.probe?.labelOf?.(session.id) ?? {};
      this.vitals.review(session, around.now);
      const row = session.judge(around);
      this.place(session, row, around.now);
      const successor = this.sessions.get(row?.movedTo ?? '');
      // Adding it anew has this loop come to it again.
      if (successor?.inherit(session)) {
        // Nobody has seen its first verdict yet, so the new one need not wait to replace it.
        if (!this.hasLooked) successor.forgetVerdict();
        heads.delete(successor);
        heads.add(successor);
      }
    }
    for (const session of heads) if (!session.label.isElsewhere) this.vitals.ask(session, around.now);
  }

  /** Reads those that could still be at work. */
  private async gatherSubagents(session: FollowedSession, { now, thresholds }: Surroundings): Promise<void> {
    const since =
      now - (thresholds.commandAllowanceSeconds + thresholds.stallAfterSeconds + thresholds.stallCapSeconds) * SECOND;
    const readings = session.mayDelegate ? await this.store.subagentsOf?.(session.id, since) : undefined;
    const own = readings?.map((reading) => ({ id: null, reading, live: NO_SIGNAL }));
    session.subagents = [
      ...(own ?? session.subagents.filter(({ id }) => id === null)),
      ...this.families.descendantsOf(session),
    ];
  }

  private place(session: FollowedSession, row: Session | null, now: number): void {
    const until = row ? listedUntil(row, session.reading, this.options.isPinned?.(session.id) ?? false) : 0;
    const listed = row && until > now && !session.label.isElsewhere ? this.requests.addTo(row, session) : null;
    if (!listed) this.requests.release(session.id);
    else session.dueAt = Math.min(session.dueAt, until);
    this.rows.set(session.id, listed && this.source.host === null ? this.repositories.addTo(listed) : listed);
    this.dueAt = Math.min(this.dueAt, session.dueAt);
    setMember(this.liveOnes, session, session.isLive);
    const hasSubagents = session.standing?.verdict.reason === 'subagents' || session.subagents.length > 0;
    setMember(this.delegating, session, session.isLive && session.mayDelegate && hasSubagents);
    setMember(this.busyOnes, session, isBusy(session));
  }

  private letGo(now: number): void {
    const old = this.retention.expired(this.sessions, (id) => this.rows.get(id), now);
    for (const session of old) {
      this.place(session, null, now);
      this.sessions.delete(session.id);
      this.families.remove(session);
      this.store.forget(session.id);
      for (const members of [this.liveOnes, this.busyOnes, this.delegating, this.faulty]) members.delete(session);
    }
    if (old.length > 0) this.gauges.reset([...this.sessions.values()].flatMap(({ reading }) => reading?.usage ?? []));
  }
}

function setMember<Member>(members: Set<Member>, member: Member, isMember: boolean): void {
  if (isMember) members.add(member);
  else members.delete(member);
}
