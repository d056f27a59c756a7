import type { TrayState } from '../../core/alerts/tray-state.ts';
import type { Board } from '../../core/auto-resume/board.ts';
import type { RowChanges } from '../../core/combine.ts';
import type { Message } from '../../core/messages/message.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { ProviderInfo, Snapshot } from '../../core/snapshot.ts';
import type { Locale } from '../i18n/locale.ts';
import type { Size } from '../placement.ts';
import type { Intent, ResultOf, WindowPage } from './intents.ts';

export const CHANNELS = { view: 'view', intent: 'intent' } as const;

export type Page = 'popover' | 'island' | WindowPage;

export interface Announcement {
  title: string;
  body: string;
}

/** All that any page draws. */
export interface View {
  snapshot: Snapshot;
  tray: TrayState;
  /** The first look for sessions is still under way. */
  isLooking: boolean;
  /** Marks keep still: on battery, behind a locked screen, or for reduced motion. */
  isStill: boolean;
  /** The keys of the banners that the user has closed. */
  closedBanners: string[];
  settings: Settings;
  locale: Locale;
  providers: ProviderInfo[];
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
  announcement: Announcement | null;
}

/** A view without its rows, which travel apart. */
export type ViewFields = Omit<View, 'snapshot'> & { snapshot: Omit<Snapshot, 'sessions'> };

/** What has changed since the page last heard. The first holds everything. */
export interface ViewUpdate {
  fields: Partial<ViewFields>;
  rows: RowChanges;
}

/** What an intent came to: its result, or the cause of its failure in words for the user. */
export type Reply<Sent extends Intent = Intent> =
  { ok: true; result: ResultOf<Sent['type']> } | { ok: false; message: string; cause: Message };

/** A page's only way out, as `window.bridge`. */
export interface Bridge {
  /** Calls back at once, and again at each change. */
  watch(listener: (update: ViewUpdate) => void): void;
  send<Sent extends Intent>(intent: Sent): Promise<Reply<Sent>>;
}
