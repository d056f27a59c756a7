import type { Obstacle } from '../messages/obstacles.ts';
import type { Session, Source } from '../snapshot.ts';

/** How a session was last set to run, by its own records. */
export interface SessionSettings {
  /** The permission or sandbox mode, in the CLI's own word. */
  mode: string;
  withoutApprovals: boolean;
  /** An edit would need an approval. */
  blocksEdits: boolean;
  /** Its CLI refuses a second writer, and can queue a message. */
  hasQueue: boolean;
  /** It has a goal that it has not reached. */
  hasGoal: boolean;
}

export interface Invocation {
  args: string[];
  stdin: string | null;
}

/** How a message reaches a session. */
export type Route =
  /** A process of ours runs the turn. `ifOpen` follows only if that process refuses, having sent nothing. */
  | ({ kind: 'command'; ifOpen?: Invocation } & Invocation)
  /** The command stores the message, and the open session runs the turn. */
  | ({ kind: 'queue' } & Invocation)
  | { kind: 'keys' }
  /** The agent's plugin hands it over. */
  | { kind: 'wake' };

export interface Sending {
  session: Session;
  settings: SessionSettings;
  message: string;
  skipApprovals: boolean;
  /** False where an argument would pass through a command interpreter. */
  argumentsAreSafe: boolean;
}

/** What a resume command printed. */
export interface Report {
  /** The names of the tools that were refused. An empty one stands for a tool that is not named. */
  denied: string[];
  /** Empty for a failure that gives no cause. */
  error: string | null;
  refusedAsOpen: boolean;
}

export const NO_REPORT: Report = { denied: [], error: null, refusedAsOpen: false };

export interface PromptBox {
  draft: string;
  /** The screen says that approvals are off, which the records may not know yet. */
  withoutApprovals: boolean;
}

/** How one provider's sessions are resumed. */
export interface Resumer {
  /** The variables that the CLI sets for its own children. A run that inherited them would take itself for one. */
  ownVariables?: RegExp;
  /** A run without approvals leaves the session that way. */
  keepsSkippedApprovals?: boolean;
  /** An id goes on a command line, where anything else could pass for a flag or a name. */
  isValidId(id: string): boolean;
  settingsOf(session: Session, source: Source): SessionSettings | Promise<SessionSettings>;
  route(sending: Sending): Route | Obstacle;
  report(stdout: string, stderr: string, sessionId: string): Report;
  /** For a CLI that takes a message typed into its terminal. */
  screen?: {
    /** Null unless the screen shows an input box that is ready for a message. */
    promptOn(screen: string): PromptBox | null;
    showsLimitMenu(screen: string): boolean;
  };
  /** For a CLI whose plugin can start a turn. `wake` gives false only if the message will never arrive. */
  plugin?: {
    /** A message could be handed over now, or once the session's turn has stopped. */
    canWake(session: Session, source: Source): boolean;
    wake(session: Session, message: string): Promise<boolean>;
  };
  /** Stops the turn of an open session, and says whether it did. Without it, Esc is pressed in its terminal. */
  interrupt?(session: Session, source: Source): Promise<boolean>;
}

export const USUAL_SETTINGS: SessionSettings = {
  mode: 'default',
  withoutApprovals: false,
  blocksEdits: false,
  hasQueue: false,
  hasGoal: false,
};

/** For a CLI that would run beside an open session as a second writer. */
export const unlessClosed = ({ open }: Session): Obstacle | null =>
  open === false ? null : open ? 'open-second-writer' : 'maybe-open';

export const isUuid = (id: string): boolean => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(id);

/** Whether cmd.exe would pass the text on as it is. */
export const isPlainForCmd = (text: string): boolean => /^[^"%^&|<>!()\p{Cc}]*$/u.test(text);
