import { join } from 'node:path';
import { recordAt } from '../../../core/report/line-digester.ts';
import type { HistoryReader } from '../../../core/report/reader.ts';
import type { Transcript } from '../../../core/report/sessions.ts';
import type { Problem } from '../../../core/snapshot.ts';
import type { History } from '../history.ts';
import { lineFrom, withBytes } from './history-bytes.ts';
import type { JsonlLayout } from './layout.ts';
import { TranscriptIndex } from './transcript-index.ts';

/** Unlike the layout of current sessions, this one also takes in subagents' and archived files. */
export interface JsonlHistory extends Pick<JsonlLayout, 'adapter' | 'idOf' | 'enters'> {
  reader: HistoryReader;
  /** The folders of transcripts, under the root. */
  folders: string[];
  isSubagent?(path: string, id: string): boolean;
  /** The sessions whose files may be held open, which on Windows can freeze their times. */
  heldOpen?(root: string): string[];
}

/** The history of an agent that writes JSON Lines files. */
export const jsonlHistory = (files: JsonlHistory): History => ({
  async list(source) {
    const held = new Set(files.heldOpen?.(source.root));
    const transcripts: Transcript[] = [];
    const problems: Problem[] = [];
    for (const folder of files.folders) {
      const index = new TranscriptIndex(
        join(source.root, folder),
        files,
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
