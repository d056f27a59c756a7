import type { ProcessInfo } from '../processes.ts';
import type { Session } from '../snapshot.ts';

/** A terminal interface whose sessions run in some other process. */
export interface Client {
  process: ProcessInfo;
  /** Null where the system does not tell. */
  cwd: string | null;
}

/** Whether a terminal with this title shows the session. Null when the title does not tell. */
export type TitleCheck = (title: string) => boolean | null;

/** Where a provider's sessions meet the user. */
export interface JumpTargets {
  /** For a provider whose sessions can run apart from their terminal. */
  clients?: {
    isClient(command: string): boolean;
    /** Whether it runs sessions for some other program, such as an editor. */
    isServer(command: string): boolean;
    /** Those that may be showing the session. More than one is a tie. */
    showing(session: Session, clients: Client[]): Client[];
  };
  /** The process that runs a session may since have moved on to another. */
  mayShowAnother?: boolean;
  /** For a provider that puts the session's name in its terminal's title. */
  titleCheckFor?(session: Session): TitleCheck;
  /** `link` leads to the session itself, or is null where the app does not know that session. */
  desktopApp?: { name: string; bundleId: string; link?(id: string): string | null };
  /** Opens the session's panel in the editor that answers to `scheme`. */
  panelLink?(scheme: string, id: string): string;
}

/** No CLI cuts a name to fewer characters than this. */
const SHORTEST_CUT = 30;

/** For a title whose first group in `pattern` is the session's name, perhaps cut. It confirms, and rules nothing out. */
export const namedInTitle =
  (pattern: RegExp) =>
  ({ title: name }: Session): TitleCheck =>
  (title) => {
    const shown = pattern.exec(title.trim())?.[1] ?? '';
    return (shown !== '' && shown === name) || (shown.length >= SHORTEST_CUT && name.startsWith(shown)) || null;
  };
