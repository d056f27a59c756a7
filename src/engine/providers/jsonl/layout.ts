import type { Adapter } from '../../../core/transcript/adapter.ts';

/** Which names in a tree of folders are transcripts. `depth` is 0 for the names in its top folder. */
export interface TreeShape {
  /** The session that a file belongs to; null for anything that is no transcript. */
  idOf(name: string, depth: number, folder: string): string | null;
  /** Whether transcripts may lie under that name. */
  enters(name: string, depth: number): boolean;
}

/** Where a provider keeps one JSON Lines file for each session, and what the lines mean. */
export interface JsonlLayout extends TreeShape {
  adapter: Adapter;
  /** The folder of transcripts, under the root. */
  folder: string;
  /** Found near the end of every transcript that stopped at a usage limit. */
  limitMark?: RegExp;
  /** For subagents that do not lie among the other transcripts. */
  subagents?: TreeShape & { folderOf(transcript: string): string };
}
