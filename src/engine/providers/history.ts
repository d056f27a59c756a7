import type { HistoryReader } from '../../core/report/reader.ts';
import type { JsonlLayout } from './jsonl/layout.ts';

/** What the report needs from a provider. */
export interface History {
  layout: JsonlLayout;
  reader: HistoryReader;
  /** Folders under the root, besides that of the current transcripts. */
  archives: string[];
  /** For a file whose name is no session's. */
  isSubagent(fileName: string): boolean;
  /** The sessions whose files may be held open, which on Windows can freeze their times. */
  heldOpen(root: string): string[];
}
