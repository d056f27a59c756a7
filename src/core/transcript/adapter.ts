import type { Fields } from '../json.ts';
import type { TurnEvent } from '../state/events.ts';

/** Which fields a redacted trace keeps. One that a new release adds is left out until someone has looked at it. */
export interface Redaction {
  /** Fields whose value is a short code or an id. */
  codes: string;
  /** Numbers, flags, and objects that hold such fields. */
  values: string;
  /** Free text, of which only `markers` and reset times are kept. */
  texts: string;
  /** Objects that are emptied, such as a tool's input. */
  emptied: string;
  /** The CLI's own phrases that `eventsOf` looks for in text. */
  markers: RegExp;
}

/** What the records of one provider's transcripts mean. Nothing else reads their fields. */
export interface Adapter {
  /** A subagent's own file is made of the records that its parent's file would skip. */
  eventsOf(record: Fields, isSubagent: boolean): TurnEvent[];
  /** The same for every copy of the record, in any file. */
  idOf(record: Fields): string | null;
  timeOf(record: Fields): number | null;
  /** The record's type, if `eventsOf` was not written against it. */
  unknownType(record: Fields): string | null;
  redaction: Redaction;
}
