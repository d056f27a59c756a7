import { failure } from '../../core/messages/message.ts';
import type { ProcessInfo } from '../../core/processes.ts';
import type { Machine } from './machine.ts';

export type Key = 'Enter' | 'Escape';

export const KEY_CODES: Record<Key, string> = { Enter: '\r', Escape: '\x1b' };

/** A terminal's screen and keyboard. On macOS any method can reject with `automation-refused`. */
export interface Pane {
  /** What is on the screen, with its style sequences where the terminal gives them. */
  read(): Promise<string>;
  /** For a terminal that keeps keys to itself while it is scrolled up. */
  scrollToEnd?(): Promise<void>;
  type(text: string): Promise<void>;
  press(key: Key): Promise<void>;
}

/** What else it takes for a selected tab to be seen: nothing, the app's window, a multiplexer's client, or a link. */
export type Outside = 'nothing' | 'window' | { client: number } | { link: string };

/** The place in a terminal that shows one tty. Its methods reject with a `failure`. */
export interface Tab {
  select(): Promise<Outside>;
  /** Null when it is not the selected one, or that is not known. */
  selected(): Promise<Outside | null>;
  /** The title that the program in it has set, perhaps with the terminal's own additions. */
  title?(): Promise<string>;
  pane?: Pane;
}

export interface TabQuery {
  /** The terminal's own process. */
  owner: ProcessInfo;
  /** The process whose environment names the terminal's socket. */
  pid: number;
  tty: string;
  cwd: string | null;
}

export interface Terminal {
  name: string;
  /** For a macOS app that is asked through Apple events, which takes the user's permission. */
  bundleId?: string;
  /** Matches the command of the process that starts its shells. */
  owner: RegExp;
  find(query: TabQuery, machine: Machine): Promise<Tab>;
}

export const noSuchTab = (terminal: string): Error => failure({ code: 'no-such-tab', terminal });
