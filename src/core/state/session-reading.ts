import type { Problem, Surface } from '../snapshot.ts';
import type { UsageReport } from '../usage.ts';
import { type Details, detailsAfter } from './details.ts';
import type { Facts, TurnEvent } from './events.ts';
import { advance, type Stamp, type TurnStatus } from './turn.ts';

/** What a session's events add up to. */
export interface Folded {
  turn: TurnStatus | null;
  facts: Partial<Facts>;
  usage: UsageReport | null;
  details?: Details;
}

/** All that a provider's stored records say about one session. */
export interface SessionReading extends Folded {
  /** The file that holds it. */
  path: string;
  /** When it was last written; null while it is empty. */
  modifiedAt: number | null;
  problems: Problem[];
}

/** What is known of a session from outside its records. */
export interface Label {
  title?: string | null;
  /** Stands in until the records have a title of their own. */
  workingTitle?: string | null;
  cwd?: string | null;
  surface?: Surface | null;
  archived?: boolean;
  /** Where homes share their sessions: when this one last ran it, if it has left a sign of that. */
  ranAt?: number;
  /** It is listed under another of those homes. */
  isElsewhere?: boolean;
}

/** A session keeps its first folder, to which resuming is tied, and its first kinship. Of all else the newest counts. */
const FIRST_COUNTS: ReadonlySet<string> = new Set<keyof Facts>(['cwd', 'parent']);

export function learn(known: Record<string, unknown>, facts: Partial<Facts>): void {
  for (const [name, value] of Object.entries(facts)) {
    if (value !== null && !(FIRST_COUNTS.has(name) && name in known)) known[name] = value;
  }
  if (facts.newCwd) known.cwd = facts.newCwd;
}

/** Takes in one event, in place. */
export function fold(folded: Folded, event: TurnEvent, stamp: Stamp): void {
  folded.turn = advance(folded.turn, event, stamp);
  folded.details = detailsAfter(folded.details, event, stamp.at);
  if (event.kind === 'facts') learn(folded.facts, event.facts);
  else if (event.kind === 'usage' && event.general) folded.usage = { windows: event.windows, at: stamp.at };
}
