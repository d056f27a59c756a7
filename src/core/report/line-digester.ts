import { type Fields, parseFields } from '../json.ts';
import type { TurnEvent } from '../state/events.ts';
import type { Adapter } from '../transcript/adapter.ts';
import { type ReadBytes, type Span, textOf } from '../transcript/lines.ts';
import type { DigestBuilder } from './digest-builder.ts';
import type { HistoryReader, LineEnds, Memory } from './reader.ts';
import { LONGEST_WORKING_PAUSE, PAUSE } from './turn-log.ts';

/** How many steps before a pause are read, to learn what was open during it. */
const RECENT_STEPS = 24;

interface TranscriptTools {
  adapter: Adapter;
  reader: HistoryReader;
  memory: Memory;
  isSubagent: boolean;
  read: ReadBytes;
}

const endsWell = (event: TurnEvent): boolean =>
  event.kind === 'end' && event.certainty === 'sure' && event.ending.reason === 'done';

export function recordAt(read: ReadBytes, span: Span): Fields | null {
  const line = textOf(read, span)?.trim();
  return line?.endsWith('}') ? parseFields(line) : null;
}

/**
 * Feeds a transcript's lines to a digest. Most bytes are steps in the middle of a turn, whose meaning matters only
 * before a pause or a bad ending. So those that the reader can skim are held by their place, and parsed only then.
 */
export class LineDigester {
  private held: Span[] = [];

  constructor(
    private readonly builder: DigestBuilder,
    private readonly tools: TranscriptTools,
  ) {}

  line(ends: LineEnds, span: Span): void {
    const { log } = this.builder;
    const step = this.tools.reader.skim?.(ends, this.tools.memory) ?? 'parse';
    if (step === 'skip') return;
    if (step === 'parse' || !log.isOpen) return void this.parse(span);
    if (step.at !== null) {
      if (step.at - log.lastAt > PAUSE) return void this.parse(span);
      log.reach(step.at);
    }
    if (step.response) this.builder.addResponse(step.response);
    this.held.push(span);
  }

  /** Whether the line is a whole record. */
  parse(span: Span): boolean {
    const { adapter, reader, memory, isSubagent, read } = this.tools;
    const { builder } = this;
    const { log } = builder;
    const record = recordAt(read, span);
    if (!record) return false;
    const events = adapter.eventsOf(record, isSubagent);
    const at = adapter.timeOf(record) ?? log.lastAt;
    const has = (...kinds: TurnEvent['kind'][]): boolean => events.some(({ kind }) => kinds.includes(kind));
    builder.addFacts(events, span.start);
    for (const response of reader.responsesOf(record, memory)) builder.addResponse(response);
    for (const subtotal of reader.subtotalsOf?.(record) ?? []) builder.addSubtotal(subtotal);
    const work = reader.workBeside?.(record, memory);
    if (work && work.to - work.from <= LONGEST_WORKING_PAUSE) log.addWork(work.from, work.to);
    if (at - log.lastAt > PAUSE) {
      this.readHeld();
      const approved = reader.approvedCall?.(record);
      if (approved) log.approve(approved, at);
    } else if (events.some(endsWell)) this.dropHeld(0);
    else if (has('start', 'end', 'exit', 'wind-up')) this.readHeld();
    else if (this.held.length > 0) {
      // Events are taken in the order of the file, so this one joins those that are held.
      if (has('input', 'output')) log.reach(at);
      if (has('input', 'output', 'usage')) this.held.push(span);
      return true;
    }
    this.follow(record, events, span);
    return true;
  }

  /** Also call it once after the last line. */
  readHeld(): void {
    const { adapter, isSubagent, read } = this.tools;
    this.dropHeld(RECENT_STEPS);
    for (const span of this.held.splice(0)) {
      const record = recordAt(read, span);
      if (record) this.follow(record, adapter.eventsOf(record, isSubagent), span);
    }
  }

  private dropHeld(keep: number): void {
    if (this.held.length <= keep) return;
    this.held = this.held.slice(this.held.length - keep);
    this.builder.log.forgetCalls();
  }

  private follow(record: Fields, events: TurnEvent[], span: Span): void {
    if (events.length === 0) return;
    const { adapter } = this.tools;
    this.builder.addSteps(events, adapter.timeOf(record) ?? this.builder.log.lastAt, adapter.idOf(record), span.start);
  }
}
