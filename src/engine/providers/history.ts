import type { Digested } from '../../core/report/digest.ts';
import type { Transcript } from '../../core/report/sessions.ts';
import type { Problem, Source } from '../../core/snapshot.ts';
import type { TurnEvent } from '../../core/state/events.ts';

/** All that the report knows of an agent. Its methods may be called from different threads, and keep nothing open. */
export interface History {
  /** Every transcript of a source, whatever its age, subagents and archives included. */
  list(source: Source): Promise<{ transcripts: Transcript[]; problems: Problem[] }>;
  /** `earlier` is what it gave for that transcript last time. `onBytes` is told how much of `size` each step has read. */
  digest(transcript: Transcript, earlier: Digested | undefined, onBytes: (count: number) => void): Promise<Digested>;
  /** The events of the record at a place that a digest names. A digest holds no text, so this is how it is found again. */
  eventsAt(transcript: Transcript, place: number): Promise<TurnEvent[]>;
  /** For an agent that keeps a session's title apart from its records. */
  titleOf?(transcript: Transcript): Promise<string | null>;
}
