import { parseFields } from '../json.ts';
import type { Facts, TurnEvent } from '../state/events.ts';
import { type Folded, fold, learn } from '../state/session-reading.ts';
import type { Stamp } from '../state/turn.ts';
import type { Adapter } from './adapter.ts';
import { CHUNK_BYTES, linesBackward, linesForward, type ReadBytes, type Span, textOf } from './lines.ts';

const MEGABYTE = 1024 * 1024;
const TAIL_LINES = 200;
/** How far back to look for the start of an open turn, and for any meaningful record at all. */
const TURN_START_BYTES = 4 * MEGABYTE;
const GIVE_UP_BYTES = 64 * MEGABYTE;
const HEAD_LINES = 50;
/** How a session began is in its first records, of which the very first may be only a caveat. */
const LINES_AFTER_FIRST = 1;
const DIGEST_CHARACTERS = 4096;

/** One transcript file at one moment. */
interface TranscriptView {
  adapter: Adapter;
  isSubagent: boolean;
  read: ReadBytes;
  size: number;
  modifiedAt: number;
}

/** All that is known of a transcript, and how far it has been read. */
export interface Reading extends Folded {
  /** Lines of the latest turn that were garbled or too long. */
  unreadable: number;
  /** The start of the first line not yet taken, and the end of the search for its newline. */
  offset: number;
  searched: number;
}

interface Entry {
  events: TurnEvent[];
  stamp: Stamp;
}

function digest(line: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < Math.min(line.length, DIGEST_CHARACTERS); index++) {
    hash = Math.imul(hash ^ line.charCodeAt(index), 0x01000193);
  }
  return `${(hash >>> 0).toString(36)}-${line.length}`;
}

const NOTHING: Entry = { events: [], stamp: { key: '', at: 0 } };

/** Null for a line that cannot be read. */
function entryAt(view: TranscriptView, span: Span): Entry | null {
  const line = textOf(view.read, span)?.trim();
  if (line === '') return NOTHING;
  const record = line?.endsWith('}') ? parseFields(line) : null;
  if (!line || !record) return null;
  const events = view.adapter.eventsOf(record, view.isSubagent);
  if (events.length === 0) return NOTHING;
  return {
    events,
    stamp: {
      key: view.adapter.idOf(record)?.slice(0, 100) ?? digest(line),
      at: view.adapter.timeOf(record) ?? view.modifiedAt,
    },
  };
}

function take(reading: Reading, entry: Entry | null): void {
  if (!entry) {
    reading.unreadable += 1;
    return;
  }
  for (const event of entry.events) {
    fold(reading, event, entry.stamp);
    if (event.kind === 'start') reading.unreadable = 0;
  }
}

function headFacts(view: TranscriptView, end: number): Partial<Facts> {
  const facts: Partial<Facts> = {};
  let linesLeft = HEAD_LINES;
  for (const span of linesForward(view.read, 0, Math.min(end, GIVE_UP_BYTES))) {
    const events = entryAt(view, span)?.events ?? [];
    for (const event of events) if (event.kind === 'facts') learn(facts, event.facts);
    if (facts.cwd) linesLeft = events.some(({ kind }) => STEPS.has(kind)) ? 0 : Math.min(linesLeft, LINES_AFTER_FIRST);
    if (linesLeft-- === 0) break;
  }
  return facts;
}

const STEPS: ReadonlySet<string> = new Set<TurnEvent['kind']>(['start', 'output', 'input']);

/** Reads backwards only as far as the latest turn needs. */
export function readTail(view: TranscriptView): Reading {
  const lines = linesBackward(view.read, view.size);
  const unfinished = (lines.next().value as Span).start;
  const entries: (Entry | null)[] = [];
  let needed = GIVE_UP_BYTES;
  let bytes = 0;
  let isBounded = false;
  let isSelfContained = false;
  let start = unfinished;
  for (const span of lines) {
    const entry = entryAt(view, span);
    entries.push(entry);
    start = span.start;
    bytes += entry ? span.end - span.start + 1 : Math.min(span.end - span.start + 1, CHUNK_BYTES);
    for (const event of entry?.events ?? []) {
      const isBound = event.kind === 'start' || (event.kind === 'end' && event.certainty === 'sure');
      // A turn in which neither the user nor the model spoke leaves the stop before it in force.
      isSelfContained ||= event.kind === 'output' || (event.kind === 'start' && !event.automatic && !event.shell);
      isBounded ||= isBound;
      if (isBounded && isSelfContained) needed = 0;
      else if (isBound || STEPS.has(event.kind)) needed = Math.min(needed, TURN_START_BYTES);
    }
    if (bytes >= needed && (bytes >= CHUNK_BYTES || entries.length >= TAIL_LINES)) break;
  }
  const facts = headFacts(view, start);
  const reading: Reading = { turn: null, facts, usage: null, unreadable: 0, offset: unfinished, searched: view.size };
  for (const entry of entries.reverse()) take(reading, entry);
  takeUnfinished(view, reading);
  return reading;
}

/** No beginning of a JSON object parses, so a last line that does is whole, newline or not. */
function takeUnfinished(view: TranscriptView, reading: Reading): void {
  if (reading.offset === view.size) return;
  const entry = entryAt(view, { start: reading.offset, end: view.size });
  if (!entry) return;
  take(reading, entry);
  reading.offset = view.size;
}

/** Takes in what was appended since `previous`. */
export function readOn(view: TranscriptView, previous: Reading): Reading {
  if (view.size - previous.searched > GIVE_UP_BYTES) return readTail(view);
  const reading = { ...previous, facts: { ...previous.facts }, searched: view.size };
  for (const span of linesForward(view.read, previous.offset, view.size, previous.searched)) {
    take(reading, entryAt(view, span));
    reading.offset = span.end + 1;
  }
  takeUnfinished(view, reading);
  return reading;
}
