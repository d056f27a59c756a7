import type { SessionReading } from '../../../core/state/session-reading.ts';
import type { Adapter } from '../../../core/transcript/adapter.ts';
import type { TreeShape } from './layout.ts';
import { TranscriptFile } from './transcript-file.ts';
import { TranscriptIndex } from './transcript-index.ts';

/** An old subagent can be given more work, so a few of them are checked each second. */
const SWEEP = 50;
const SWEEP_EVERY = 1000;

/** The subagents of one session. Only those that were written lately cost anything. */
export class SubagentFiles {
  private readonly index: TranscriptIndex;
  private readonly recent = new Map<string, TranscriptFile>();
  private since = 0;
  private sweptAt = -Infinity;

  constructor(folder: string, shape: TreeShape, adapter: Adapter) {
    this.index = new TranscriptIndex(folder, shape, ({ path, modifiedAt }) => {
      if (modifiedAt >= this.since && !this.recent.has(path))
        this.recent.set(path, new TranscriptFile(path, adapter, true));
    });
  }

  read(since: number): SessionReading[] {
    this.since = since;
    this.index.scanFolders();
    if (performance.now() - this.sweptAt >= SWEEP_EVERY) {
      this.sweptAt = performance.now();
      this.index.sweep(SWEEP);
    }
    return [...this.recent.values()].flatMap((file) => {
      const reading = file.read();
      if (reading && (reading.modifiedAt ?? since) >= since) return reading;
      this.recent.delete(file.path);
      return [];
    });
  }
}
