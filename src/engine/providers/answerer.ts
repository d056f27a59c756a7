import type { Request, Session, Source } from '../../core/snapshot.ts';
import type { SessionReading } from '../../core/state/session-reading.ts';

/** A session or one of its subagents. Only a subagent that is a session of the store has an id. */
export interface Asker {
  id: string | null;
  reading: SessionReading | null;
}

/** Learns what the sessions of one source are asking. */
export interface RequestReader {
  /** Null leaves the request as the session's own records give it. `askers` are the session, then its subagents. */
  requestOf(session: Session, askers: Asker[]): Promise<Request | null>;
  /** That session no longer waits. */
  release(id: string): void;
  close(): void;
}

/** How one provider's requests are read and answered. */
export interface Answerer {
  /** Its CLI sets one of these for every command that it runs. */
  commandVariables: string[];
  /** `changed` has the waiting sessions read again. */
  openRequests(source: Source, changed: () => void): RequestReader;
}
