import { resolve } from 'node:path';
import { recordAt } from '../../../core/report/line-digester.ts';
import type { HistoryReader } from '../../../core/report/reader.ts';
import type { Transcript } from '../../../core/report/sessions.ts';
import type { Problem, Source } from '../../../core/snapshot.ts';
import type { Facts } from '../../../core/state/events.ts';
import type { Adapter } from '../../../core/transcript/adapter.ts';
import type { History } from '../history.ts';
import { lineFrom, withBytes } from './history-bytes.ts';
import type { JsonlLayout, TreeShape } from './layout.ts';
import { TranscriptIndex } from './transcript-index.ts';

export interface JsonlHistory {
  adapter: Adapter;
  reader: HistoryReader;
  /** Where the transcripts lie, subagents' and archived ones included. */
  treesOf(source: Source): (TreeShape & Pick<JsonlLayout, 'folder'>)[];
  isSubagent?(path: string, id: string): boolean;
  /** What only the file's place tells. */
  factsOf?(path: string): Partial<Facts>;
  /** The sessions whose files may be held open, which on Windows can freeze their times. */
  heldOpen?(root: string): string[];
}

/** The history of an agent that writes JSON Lines files. */
export const jsonlHistory = (files: JsonlHistory): History => ({
  async list(source) {
    const held = new Set(files.heldOpen?.(source.root));
    const transcripts: Transcript[] = [];
    const problems: Problem[] = [];
    for (const tree of files.treesOf(source)) {
      const index = new TranscriptIndex(
        resolve(source.root, tree.folder),
        tree,
        ({ id, path, size, modifiedAt }, _, stats) => {
          if (!stats) return;
          transcripts.push({
            source,
            id,
            path,
            isSubagent: files.isSubagent?.(path, id) === true,
            // A file that was copied or compressed is born anew, and keeps only the time of its last write.
            createdAt: Math.min(stats.birthtimeMs, modifiedAt),
            modifiedAt: held.has(id) ? Number.POSITIVE_INFINITY : modifiedAt,
            size,
            // Unlike the time of the last write, no program can set this back.
            changedAt: stats.ctimeMs,
          });
        },
      );
      index.scanFolders();
      problems.push(...index.problems());
    }
    return { transcripts, problems };
  },
  digest: async (transcript, earlier, onBytes) =>
    (await import('./history-scan.ts')).scanFile(files, transcript, earlier, onBytes),
  async eventsAt({ path }, place) {
    const record = await withBytes(path, (bytes) => recordAt(bytes.read, lineFrom(bytes, place)));
    return record ? files.adapter.eventsOf(record, false) : [];
  },
});
