import { join } from 'node:path';
import { type Finding, note, ok } from '../../../core/doctor/finding.ts';
import { asFields, asList, asText, type Fields } from '../../../core/json.ts';
import { descendantsOf, type ProcessInfo } from '../../../core/processes.ts';
import { daemonStatusOf, isInDoubt, isRunning, startedAfter } from '../../../core/providers/codex/waiting.ts';
import type { Source } from '../../../core/snapshot.ts';
import { GONE, type Live, NO_SIGNAL } from '../../../core/state/evidence.ts';
import type { Label } from '../../../core/state/session-reading.ts';
import type { OpenCall } from '../../../core/state/turn.ts';
import { SECOND } from '../../../core/time.ts';
import { processes } from '../../../system/processes/processes.ts';
import type { KnownSession, LiveChanges, LiveProbe } from '../provider.ts';
import type { DaemonClient } from './daemon.ts';
import { type Owner, type Recheck, ThreadOwners } from './thread-owners.ts';
import { TitleIndex } from './titles.ts';

/** How long to leave a daemon alone after it failed, and to stay connected after the last doubt. */
const DAEMON_REST = 10 * SECOND;
/** The longest pause between two readings of the process table while a prompt waits. */
const LONGEST_TABLE_REST = (processes.spawns ? 30 : 2) * SECOND;

/** A thread's id is a version 7 UUID, which begins with the time. */
const madeAt = (id: string): number | null =>
  /^[\da-f]{8}-[\da-f]{4}-7/.test(id) ? Number.parseInt(id.replace('-', '').slice(0, 12), 16) : null;

/** Codex's writer locks, and for an open turn that they leave in doubt, its daemon or the process table. */
export class CodexLive implements LiveProbe {
  readonly folders: string[];
  private readonly owners: ThreadOwners;
  private readonly titles: TitleIndex;
  private recheck: Recheck = 'thorough';
  private lockedIds: string[] = [];
  private readonly reviewers = new WeakMap<KnownSession, boolean>();
  private readonly holders = new WeakMap<KnownSession, number>();
  private readonly unprompted = new Map<string, string | null>();
  private daemon: DaemonClient | null = null;
  private daemonAskedAt = 0;
  private table: { at: number; rows: Promise<ProcessInfo[] | null> } | null = null;
  private readonly started = new WeakSet<OpenCall>();

  constructor(
    private readonly source: Source,
    private readonly wake: () => void,
  ) {
    this.owners = new ThreadOwners(source);
    this.titles = new TitleIndex(join(source.root, 'session_index.jsonl'));
    this.folders = [this.owners.folder];
  }

  paths(): string[] {
    return this.folders;
  }

  async refresh({ paths, recheck }: LiveChanges): Promise<string[]> {
    this.recheck = paths === null ? 'thorough' : recheck ? 'pids' : 'none';
    if (paths?.length === 0) return this.lockedIds;
    this.titles.read();
    this.lockedIds = this.owners.lockedIds();
    for (const id of this.unprompted.keys()) if (!this.lockedIds.includes(id)) this.unprompted.delete(id);
    return this.lockedIds;
  }

  async liveOf(threads: KnownSession[], now: number, known: ReadonlyMap<string, KnownSession>): Promise<Live[]> {
    if (Math.abs(now - this.daemonAskedAt) > DAEMON_REST) this.close();
    const owners = await this.owners.of(threads, this.recheck);
    for (const [index, thread] of threads.entries()) this.holders.set(thread, owners[index]?.pids[0] ?? 0);
    return Promise.all(owners.map((owner, index) => this.inspect(threads[index] as KnownSession, owner, now, known)));
  }

  readLabels(): void {
    this.titles.read();
  }

  labelOf(id: string): Label {
    return { title: this.titles.titleOf(id), cwd: this.unprompted.get(id) };
  }

  async examine(): Promise<Finding[]> {
    const { DaemonClient } = await import('./daemon.ts');
    const daemon = new DaemonClient(this.source.root);
    const answer = await daemon.request('thread/loaded/list', {});
    daemon.close();
    return [answer ? ok({ code: 'agent-daemon-answers' }) : note({ code: 'agent-daemon-silent' })];
  }

  close(): void {
    this.daemon?.close();
    this.daemon = null;
  }

  private async inspect(
    thread: KnownSession,
    owner: Owner,
    now: number,
    known: ReadonlyMap<string, KnownSession>,
  ): Promise<Live> {
    const { liveness, pids, startedAt, isDaemon } = owner;
    const live: Live = { ...NO_SIGNAL, liveness, startedAt, pid: liveness === 'alive' ? (pids[0] ?? null) : null };
    const { reading } = thread;
    if (pids.length === 0) return live;
    if (!reading) {
      if (await this.isReviewer(thread, owner, now, known)) return { ...live, parent: '' };
      if (isDaemon && !this.unprompted.has(thread.id)) await this.askWhere(thread.id, now);
      return { ...live, statusSince: madeAt(thread.id) };
    }
    const { turn, facts } = reading;
    if (!turn || turn.ending) return live;

    const answer =
      isDaemon && isInDoubt(turn, startedAt) ? await this.askDaemon('thread/read', { threadId: thread.id }, now) : null;
    const reported = asFields(answer?.thread).status;
    const status = daemonStatusOf(reported);
    if (status) return { ...live, status };
    if (asFields(reported).type === 'notLoaded' && owner.isDaemonsOrNobodys) return GONE;
    if (startedAfter(startedAt, turn)) return { ...live, status: 'abandoned' };
    const guarded = facts.asksUser === false ? undefined : turn.calls.find((call) => call.kind === 'guarded');
    if (!guarded) return live;
    const hasOtherChildren =
      liveness !== 'alive' || this.neighboursOf(thread, known).some((other) => other.reading?.turn?.ending === null);
    return (await this.isHeldBack(guarded, pids, now, hasOtherChildren))
      ? { ...live, status: 'approval', inferred: true }
      : live;
  }

  /** Until its first prompt a thread has no rollout, and only the daemon knows its folder. */
  private async askWhere(threadId: string, now: number): Promise<void> {
    const answer = await this.askDaemon('thread/read', { threadId }, now);
    this.unprompted.set(threadId, asText(asFields(answer?.thread).cwd));
  }

  /** The other threads of the same process. */
  private neighboursOf(thread: KnownSession, known: ReadonlyMap<string, KnownSession>): KnownSession[] {
    const locked = this.lockedIds.flatMap((id) => known.get(id) ?? []);
    return locked.filter((other) => other !== thread && this.holders.get(other) === this.holders.get(thread));
  }

  /** An automatic reviewer has a lock and no rollout, like a session with no prompt yet, but the daemon does not list it. */
  private async isReviewer(
    thread: KnownSession,
    { isDaemon }: Owner,
    now: number,
    known: ReadonlyMap<string, KnownSession>,
  ): Promise<boolean> {
    const found = this.reviewers.get(thread);
    if (found !== undefined) return found;
    const mayBe = this.owners.isLoadedWith(thread, this.neighboursOf(thread, known));
    const loaded = mayBe && isDaemon ? await this.askDaemon('thread/loaded/list', {}, now) : null;
    const isReviewer = mayBe && !asList(loaded?.data).includes(thread.id);
    this.reviewers.set(thread, isReviewer);
    return isReviewer;
  }

  private async askDaemon(method: string, params: object, now: number): Promise<Fields | null> {
    const { DaemonClient } = await import('./daemon.ts');
    this.daemon ??= new DaemonClient(this.source.root, this.wake);
    if (this.daemon.isClosed) return null;
    this.daemonAskedAt = now;
    return this.daemon.request(method, params);
  }

  /** A call that needs approval and has no process has not been approved. The longer it waits, the less often we look. */
  private async isHeldBack(call: OpenCall, pids: number[], now: number, hasOtherChildren: boolean): Promise<boolean> {
    if (this.started.has(call)) return false;
    const rest = Math.min((now - call.at) / 4, LONGEST_TABLE_REST);
    if (!this.table || Math.abs(now - this.table.at) > rest) this.table = { at: now, rows: processes.list() };
    const rows = await this.table.rows;
    if (!rows) return false;
    if (isRunning(call, descendantsOf(rows, pids), hasOtherChildren)) this.started.add(call);
    return !this.started.has(call);
  }
}
