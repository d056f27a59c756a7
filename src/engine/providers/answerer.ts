import type { Answer } from '../../core/answers/answer.ts';
import type { Request, Session, Source } from '../../core/snapshot.ts';
import type { SessionReading } from '../../core/state/session-reading.ts';

/** A session or one of its subagents. Only a subagent that is a session of the store has an id. */
export interface Asker {
  id: string | null;
  reading: SessionReading | null;
}

/** Learns what the sessions of one source are asking. */
export interface RequestReader {
  /** Null leaves the request as it is shown. `askers` are the session, then its subagents. */
  requestOf(session: Session, askers: Asker[]): Promise<Request | null>;
  /** That session no longer waits. */
  release(id: string): void;
  close(): void;
}

/** A request as the agent has it at this moment. */
export interface OpenRequest {
  request: Request;
  /** Resolves once the agent is seen to have taken the answer, and otherwise throws. */
  send(answer: Answer): Promise<void>;
  close?(): void;
}

/** What a hook may ask of the rest of the program. */
export interface HookHelp {
  hasTrigger(sessionId: string): Promise<boolean>;
}

/** What the user may add to an agent's folder, so that its requests can be answered. */
export interface Plugin {
  pathIn(root: string): string;
  isInstalled(root: string): boolean;
  /** It is installed, or removed itself when it could not find the program. */
  isWanted(root: string): boolean;
  /** Also brings an installed one up to date with this copy of the program. */
  install(root: string): Promise<void>;
  remove(root: string): Promise<void>;
  /** The work of the process that the agent starts. Gives its exit code. */
  runHook(hook: string, root: string, help: HookHelp): Promise<number>;
}

/** How one provider's requests are read and answered. */
export interface Answerer {
  /** `changed` has the waiting sessions read again. */
  openRequests(source: Source, changed: () => void): RequestReader;
  /** Asks the agent afresh. Null if that request does not wait. */
  find(session: Session, source: Source, requestId: string): Promise<OpenRequest | null>;
  plugin?: Plugin;
}
