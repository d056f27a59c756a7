import { join } from 'node:path';
import { type Finding, note, ok } from '../../../core/finding.ts';
import { asFields } from '../../../core/json.ts';
import { descendantsOf, type ProcessInfo } from '../../../core/processes.ts';
import { daemonStatusOf, isInDoubt, isRunning, startedAfter } from '../../../core/providers/codex/waiting.ts';
import type { Source } from '../../../core/snapshot.ts';
import { type Live, type LiveStatus, NO_SIGNAL } from '../../../core/state/evidence.ts';
import type { Label } from '../../../core/state/session-reading.ts';
import type { OpenCall } from '../../../core/state/turn.ts';
import { SECOND } from '../../../core/time.ts';
import { processes } from '../../../system/processes/processes.ts';
import type { KnownSession, LiveChanges, LiveProbe } from '../provider.ts';
import type { DaemonClient } from './daemon.ts';
import { type Owner, ThreadOwners } from './thread-owners.ts';
import { TitleIndex } from './titles.ts';

/** How long to leave a daemon alone after it failed, and to stay connected after the last doubt. */
const DAEMON_REST = 10 * SECOND;
/** The longest pause between two readings of the process table while a prompt waits. */
const LONGEST_TABLE_REST = (processes.spawns ? 30 : 2) * SECOND;

/** Codex's writer locks, and for an open turn that they leave in doubt, its daemon or the process table. */
export class CodexLive implements LiveProbe {
  readonly folders: string[];
  private readonly owners: ThreadOwners;
  private readonly titles: TitleIndex;
  private recheck = true;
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

  async refresh({ recheck }: LiveChanges): Promise<string[]> {
    this.recheck = recheck;
    this.titles.read();
    return this.owners.lockedIds();
  }

  async liveOf(threads: KnownSession[], now: number): Promise<Live[]> {
    if (Math.abs(now - this.daemonAskedAt) > DAEMON_REST) this.close();
    const owners = await this.owners.of(threads, this.recheck);
    return Promise.all(owners.map((owner, index) => this.inspect(threads[index] as KnownSession, owner, now)));
  }

  readLabels(): void {
    this.titles.read();
  }

  labelOf(id: string): Label {
    return { title: this.titles.titleOf(id) };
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

  private async inspect({ id, reading }: KnownSession, owner: Owner, now: number): Promise<Live> {
    const { liveness, pids, startedAt, isDaemon } = owner;
    const live: Live = { ...NO_SIGNAL, liveness, pid: liveness === 'alive' ? (pids[0] ?? null) : null };
    const turn = reading?.turn;
    if (!turn || turn.ending || pids.length === 0) return live;

    const asksUser = reading?.facts.asksUser ?? true;
    const status = isDaemon && isInDoubt(turn, asksUser, startedAt) ? await this.askDaemon(id, now) : null;
    if (status) return { ...live, status };
    if (startedAfter(startedAt, turn)) return { ...live, status: 'abandoned' };
    const guarded = asksUser ? turn.calls.find((call) => call.kind === 'guarded') : undefined;
    return guarded && (await this.isHeldBack(guarded, pids, now))
      ? { ...live, status: 'approval', inferred: true }
      : live;
  }

  private async askDaemon(threadId: string, now: number): Promise<LiveStatus | null> {
    const { DaemonClient } = await import('./daemon.ts');
    this.daemon ??= new DaemonClient(this.source.root, this.wake);
    if (this.daemon.isClosed) return null;
    this.daemonAskedAt = now;
    const answer = await this.daemon.request('thread/read', { threadId });
    return daemonStatusOf(asFields(answer?.thread).status);
  }

  /** A call that needs approval and has no process has not been approved. The longer it waits, the less often we look. */
  private async isHeldBack(call: OpenCall, pids: number[], now: number): Promise<boolean> {
    if (this.started.has(call)) return false;
    const rest = Math.min((now - call.at) / 4, LONGEST_TABLE_REST);
    if (!this.table || Math.abs(now - this.table.at) > rest) this.table = { at: now, rows: processes.list() };
    const rows = await this.table.rows;
    if (!rows) return false;
    if (isRunning(call, descendantsOf(rows, pids))) this.started.add(call);
    return !this.started.has(call);
  }
}
