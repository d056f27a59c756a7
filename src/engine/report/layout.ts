/** Where a provider keeps history that the monitor has no use for. */
export interface HistoryLayout {
  /** Folders under the root, besides that of the current transcripts. */
  archives: string[];
  /** For a file whose name is no session's. */
  isSubagent(fileName: string): boolean;
  /** The threads whose files may be held open, which on Windows can freeze their times. */
  heldOpen(root: string): string[];
}
