import { ADAPTERS } from '../../core/adapters.ts';
import { type Live, NO_SIGNAL } from '../../core/evidence.ts';
import type { Provider } from '../../core/snapshot.ts';
import { type Standing, Tracker } from '../../core/tracker.ts';
import { statOf } from '../files.ts';
import type { Thread } from '../provider.ts';
import { PROVIDER_FILES } from '../providers.ts';
import { TranscriptFile } from './transcript-file.ts';

/** A thread that is recent or open, with its files. */
export class Followed implements Thread {
  file: TranscriptFile | null = null;
  live: Live = NO_SIGNAL;
  lastPid: number | null = null;
  /** Its process went on to another conversation. */
  replaced = false;
  standing: Standing | null = null;
  readonly tracker = new Tracker();
  subagentFiles: TranscriptFile[] = [];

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

  /** Reads the subagents that have written since then. */
  readSubagents(since: number): void {
    const known = new Map(this.subagentFiles.map((file) => [file.path, file]));
    this.subagentFiles = (this.file ? PROVIDER_FILES[this.provider].subagentFiles(this.file.path) : [])
      .filter((path) => (statOf(path)?.mtimeMs ?? 0) >= since)
      .map((path) => known.get(path) ?? new TranscriptFile(path, ADAPTERS[this.provider], true));
    for (const file of this.subagentFiles) file.update();
  }

  /** Where only a limit's text gives its reset. The date libraries are heavy, and rarely needed. */
  async readResetTime(): Promise<void> {
    const turn = this.file?.reading?.turn;
    const ending = turn?.ending;
    if (!turn || ending?.reason !== 'limited' || ending.resetsAt !== null || !ending.detail) return;
    const { readResetTime } = await import('../../core/reset-time.ts');
    ending.resetsAt = readResetTime(ending.detail, turn.activityDate);
  }
}
