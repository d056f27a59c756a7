import { ADAPTERS } from '../../core/adapters.ts';
import type { Problem, Provider, Surface } from '../../core/snapshot.ts';
import { type Actor, type Live, NO_SIGNAL } from '../../core/state/evidence.ts';
import type { Thresholds } from '../../core/state/thresholds.ts';
import { type Standing, Tracker } from '../../core/state/tracker.ts';
import { plural } from '../../core/text.ts';
import { SECOND } from '../../core/time.ts';
import { statOf } from '../../system/files.ts';
import { PROVIDER_FILES } from '../providers/index.ts';
import { TranscriptFile } from '../providers/jsonl/transcript-file.ts';
import type { Label, Thread } from '../providers/provider.ts';

/** A thread that is recent or open, with its files. */
export class Followed implements Thread {
  file: TranscriptFile | null = null;
  live: Live = NO_SIGNAL;
  standing: Standing | null = null;
  tracker = new Tracker();
  /** Subagents that are threads in their own right. */
  children: Followed[] = [];
  private subagentFiles: TranscriptFile[] = [];
  private lastPid: number | null = null;
  private replaced = false;

  constructor(
    readonly id: string,
    private readonly provider: Provider,
  ) {}

  /** Its files can change at any moment. */
  get isLive(): boolean {
    if (this.live.pid !== null || this.tracker.due !== null) return true;
    return this.live.liveness === 'unknown' && this.standing?.state !== 'idle';
  }

  /** The newest of a thread's files speaks for it. */
  offer(path: string, modifiedAt: number): void {
    const { file } = this;
    if (file?.path === path || (file && !file.isMissing && file.modifiedAt > modifiedAt)) return;
    this.file = new TranscriptFile(path, ADAPTERS[this.provider], false);
    this.file.modifiedAt = modifiedAt;
  }

  get parentId(): string | null {
    return this.file?.reading?.facts.parent ?? null;
  }

  get subagents(): { file: TranscriptFile | null; live: Live }[] {
    return [...this.subagentFiles.map((file) => ({ file, live: NO_SIGNAL })), ...this.children];
  }

  surface(label: Label): Surface {
    return label.surface ?? this.file?.reading?.facts.surface ?? 'terminal';
  }

  problems(): Problem[] {
    const { file } = this;
    if (file?.failure) return [{ subject: file.path, message: `Cannot be read: ${file.failure}` }];
    const lines = file?.reading?.unreadable;
    if (!file || !lines) return [];
    return [{ subject: file.path, message: `Skipped ${plural(lines, 'line')}: not UTF-8 JSON, or over 32 MB` }];
  }

  /** Reads those that could still be at work. */
  readSubagents({ commandAllowanceSeconds, stallCapSeconds }: Thresholds): void {
    const mayDelegate = this.live.liveness !== 'gone' && this.live.status !== 'idle';
    if (!this.file || !mayDelegate) return;
    const since = Date.now() - (commandAllowanceSeconds + stallCapSeconds) * SECOND;
    const known = new Map(this.subagentFiles.map((file) => [file.path, file]));
    this.subagentFiles = PROVIDER_FILES[this.provider]
      .subagentFiles(this.file.path)
      .filter((path) => (statOf(path)?.mtimeMs ?? 0) >= since)
      .map((path) => known.get(path) ?? new TranscriptFile(path, ADAPTERS[this.provider], true));
    for (const file of this.subagentFiles) file.update();
  }

  /** Notices that its process has gone on to another conversation. */
  noteSuccessor(sessions: Iterable<Followed>): void {
    const { lastPid, live, file } = this;
    // A process that reports one status runs one conversation. Clearing writes to both files in the same instant.
    const succeeds = (other: Followed): boolean => {
      const { cwd, clearedAt } = other.file?.reading?.facts ?? {};
      if (lastPid !== null) return other.live.pid === lastPid && other.live.statusSince !== null;
      return (
        other !== this &&
        cwd === file?.reading?.facts.cwd &&
        Math.abs((clearedAt ?? 0) - (file?.modifiedAt ?? Infinity)) < SECOND
      );
    };
    const mayHaveMovedOn = lastPid !== null || (!this.standing && file?.reading?.turn?.isDone === false);
    if (live.pid !== null) this.replaced = false;
    else if (mayHaveMovedOn) this.replaced = [...sessions].some(succeeds);
    this.lastPid = live.pid;
  }

  observe(label: Label, thresholds: Thresholds, atOnce: boolean): void {
    const actorOf = ({ file, live }: Followed['subagents'][number]): Actor => ({
      turn: file?.reading?.turn ?? null,
      live,
    });
    const observation = {
      ...actorOf(this),
      subagents: this.subagents.map(actorOf),
      surface: this.surface(label),
      modifiedAt: this.file?.size ? this.file.modifiedAt : null,
      replaced: this.replaced,
    };
    this.standing = this.tracker.observe(observation, Date.now(), thresholds, atOnce);
  }

  /** It is a subagent, and so never a row. */
  disown(): void {
    if (this.standing || this.tracker.due !== null) this.tracker = new Tracker();
    this.standing = null;
  }

  /** Where only a limit's text gives its reset. The date libraries are heavy, and rarely needed. */
  async readResetTime(): Promise<void> {
    const turn = this.file?.reading?.turn;
    const ending = turn?.ending;
    if (!turn || ending?.reason !== 'limited' || ending.resetsAt !== null || !ending.detail) return;
    const { readResetTime } = await import('../../core/state/reset-time.ts');
    ending.resetsAt = readResetTime(ending.detail, turn.activityDate);
  }
}
