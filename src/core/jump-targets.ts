import type { ProcessInfo } from './processes.ts';
import type { Session } from './snapshot.ts';

/** A terminal interface whose sessions run in some other process. */
export interface Client {
  process: ProcessInfo;
  /** Null where the system does not tell. */
  cwd: string | null;
}

/** Where a provider's sessions meet the user. */
export interface JumpTargets {
  /** For a provider whose sessions can run apart from their terminal. */
  clients?: {
    isClient(command: string): boolean;
    /** Those that may be showing the session. More than one is a tie. */
    showing(session: Session, clients: Client[]): Client[];
  };
  desktopApp?: { name: string; bundleId: string; link?(id: string): string };
  /** Opens the session's panel in the editor that answers to `scheme`. */
  panelLink?(scheme: string, id: string): string;
}
