import type { Board } from '../../core/auto-resume/board.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { Size } from '../placement.ts';
import type { Intent, WindowPage } from './intents.ts';

export const CHANNELS = { view: 'view', intent: 'intent' } as const;

export type Page = 'popover' | 'island' | WindowPage;

export interface Message {
  title: string;
  body: string;
}

/** All that any page draws. It is sent whole at each change. */
export interface View {
  snapshot: Snapshot;
  settings: Settings;
  /** Null while there is no trigger. */
  board: Board | null;
  version: string;
  isMac: boolean;
  homeFolder: string;
  /** Counts the times that the popover has opened, so that each starts afresh. */
  openings: number;
  /** The room that the island leaves between its marks, for a notch. */
  islandGap: Size;
  /** What the island says in place of a notification that failed. */
  announcement: Message | null;
}

/** What an intent came to: its result, or the cause of its failure in words for the user. */
export type Reply = { ok: true; result: unknown } | { ok: false; message: string };

/** A page's only way out, as `window.bridge`. */
export interface Bridge {
  /** Calls back at once, and again at each change. */
  watch(listener: (view: View) => void): void;
  send(intent: Intent): Promise<Reply>;
}
