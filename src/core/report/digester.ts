import { type Fields, parseFields } from '../json.ts';
import type { Facts, TurnEvent } from '../state/events.ts';
import { plainLine } from '../text.ts';
import type { Adapter } from '../transcript/adapter.ts';
import { type ReadBytes, type Span, textOf } from '../transcript/lines.ts';
import { type Digest, keyOf, RESPONSE_WIDTH, sumsOf, TITLE_FACTS } from './digest.ts';
import type { HistoryReader, Memory, Response } from './reader.ts';
import { PAUSE, TurnLog, type TurnLogState } from './turn-log.ts';

/** How many steps before a pause are read, to learn what was open during it. */
const RECENT_STEPS = 24;

interface DigestTools {
  adapter: Adapter;
  reader: HistoryReader;
  isSubagent: boolean;
  read: ReadBytes;
  prices: { costOf(response: Response, at: number): number };
}

/** What it takes to go on where a digest stopped. */
export interface Progress {
  log: TurnLogState;
  memory: Memory;
  titleRank: number;
}

const endsWell = (event: TurnEvent): boolean =>
  event.kind === 'end' && event.certainty === 'sure' && event.ending.reason === 'done';

/**
 * Turns a transcript's lines into a digest. Most bytes are steps in the middle of a turn, whose meaning matters only
 * before a pause or a bad ending. So they are held by their place, and parsed only then.
 */
export class Digester {
  readonly log: TurnLog;
  private readonly facts: Pick<Digest, 'cwd' | 'parent' | 'titleAt'>;
  private readonly models: string[];
  private readonly responses: number[];
  private readonly memory: Memory;
  private titleRank: number;
  private held: Span[] = [];
  private reply = { id: '', key: 0 };
  private model = { name: '', index: 0 };

  constructor(
    private readonly tools: DigestTools,
    earlier?: { digest: Digest; progress: Progress },
  ) {
    const {
      cwd = null,
      parent = null,
      titleAt = -1,
      models = [],
      responses = [],
      moments = [],
    } = earlier?.digest ?? {};
    this.facts = { cwd, parent, titleAt };
    this.models = [...models];
    this.responses = Array.from(responses);
    this.log = new TurnLog(Array.from(moments), earlier?.progress.log);
    this.memory = earlier?.progress.memory ?? {};
    this.titleRank = earlier?.progress.titleRank ?? 0;
  }

  /** `outline` is what `HistoryReader.skim` takes. */
  line(outline: string, span: Span): void {
    const step = this.tools.reader.skim(outline, this.memory);
    if (step === 'skip') return;
    if (step === 'parse' || !this.log.isOpen) return void this.parse(span);
    if (step.at !== null) {
      if (step.at - this.log.lastAt > PAUSE) return void this.parse(span);
      this.log.reach(step.at);
    }
    if (step.response) this.count(step.response);
    this.held.push(span);
  }

  /** Whether the line is a whole record. */
  parse(span: Span): boolean {
    const record = this.recordAt(span);
    if (!record) return false;
    const events = this.tools.adapter.eventsOf(record, this.tools.isSubagent);
    const at = this.tools.adapter.timeOf(record) ?? this.log.lastAt;
    const has = (...kinds: TurnEvent['kind'][]): boolean => events.some(({ kind }) => kinds.includes(kind));
    this.note(record, events, span);
    if (at - this.log.lastAt > PAUSE) {
      this.readHeld();
      const approved = this.tools.reader.approvedCall(record);
      if (approved) this.log.approve(approved, at);
    } else if (events.some(endsWell)) this.dropHeld(0);
    else if (has('start', 'end', 'wind-up')) this.readHeld();
    else if (this.held.length > 0) {
      // Events are taken in the order of the file, so this one joins those that are held.
      if (has('input', 'output')) this.log.reach(at);
      if (has('input', 'output', 'usage')) this.held.push(span);
      return true;
    }
    this.follow(record, events, span);
    return true;
  }

  /** Call once, after the last line. */
  finish(): void {
    this.readHeld();
  }

  result(): { digest: Digest; progress: Progress } {
    const { log, memory, titleRank, facts, models } = this;
    const digest: Digest = {
      ...facts,
      parent: facts.parent ?? (this.tools.isSubagent ? (memory.parent ?? '') : null),
      open: log.isOpen ? (log.isAsking ? 'asking' : 'working') : null,
      lastAt: log.lastAt,
      models,
      responses: new Float64Array(this.responses),
      sums: sumsOf(this.responses),
      moments: new Float64Array(log.moments),
    };
    return { digest, progress: { log: log.save(), memory, titleRank } };
  }

  private recordAt(span: Span): Fields | null {
    const line = textOf(this.tools.read, span)?.trim();
    return line?.endsWith('}') ? parseFields(line) : null;
  }

  private dropHeld(keep: number): void {
    if (this.held.length <= keep) return;
    this.held = this.held.slice(this.held.length - keep);
    this.log.forgetCalls();
  }

  private readHeld(): void {
    this.dropHeld(RECENT_STEPS);
    for (const span of this.held.splice(0)) {
      const record = this.recordAt(span);
      if (record) this.follow(record, this.tools.adapter.eventsOf(record, this.tools.isSubagent), span);
    }
  }

  private follow(record: Fields, events: TurnEvent[], span: Span): void {
    const at = this.tools.adapter.timeOf(record) ?? this.log.lastAt;
    if (at === 0) return;
    const id = this.tools.adapter.idOf(record);
    for (const event of events) if (event.kind !== 'facts') this.log.take(event, at, id ? keyOf(id) : 0, span.start);
  }

  /** Takes what a record says apart from its turn. */
  private note(record: Fields, events: TurnEvent[], span: Span): void {
    for (const event of events) if (event.kind === 'facts') this.learn(event.facts, span);
    const response = this.tools.reader.responseOf(record, this.memory);
    if (response) this.count(response);
  }

  private learn(facts: Partial<Facts>, span: Span): void {
    this.facts.cwd ??= facts.cwd?.slice(0, 4096) ?? null;
    this.facts.parent ??= facts.parent ?? null;
    this.log.learn(facts.asksUser, facts.surface);
    const rank = TITLE_FACTS.findLastIndex((name) => facts[name]);
    if (rank < this.titleRank) return;
    this.titleRank = rank;
    this.facts.titleAt = span.start;
  }

  private count(response: Response): void {
    const at = response.at ?? this.log.lastAt;
    const { input, output, cacheWrite, cacheRead } = response;
    if (input + output + cacheWrite + cacheRead === 0) return;
    if (response.id !== this.reply.id) this.reply = { id: response.id, key: keyOf(response.id) };
    const { key } = this.reply;
    const { responses } = this;
    // Each line of a reply repeats its usage, and the last has the final count.
    if (responses[responses.length - RESPONSE_WIDTH] === key) responses.length -= RESPONSE_WIDTH;
    if (response.model !== this.model.name) {
      // Copied, because a part of a string keeps the whole of it in memory.
      const name = [...plainLine(response.model, 100)].join('');
      if (!this.models.includes(name)) this.models.push(name);
      this.model = { name, index: this.models.indexOf(name) };
    }
    response.model = this.model.name;
    responses.push(
      key,
      at,
      this.model.index,
      input,
      output,
      cacheWrite,
      cacheRead,
      this.tools.prices.costOf(response, at),
    );
  }
}
