import type { Facts, TurnEvent } from '../state/events.ts';
import { plainLine } from '../text.ts';
import { type Digest, keyOf, RESPONSE_WIDTH, sumsOf, TITLE_FACTS } from './digest.ts';
import { PriceList } from './prices.ts';
import { type Response, type Subtotal, sumOf } from './reader.ts';
import { TurnLog, type TurnLogState } from './turn-log.ts';

/** One record can hold several responses, and each line of a reply repeats them all. */
const REPEATED_RESPONSES = 8;
const LONGEST_PATH = 4096;

const prices = new PriceList();

/** What it takes to go on where a digest stopped. */
export interface Progress {
  log: TurnLogState;
  titleRank: number;
}

// Copied, because a part of a string keeps the whole of it in memory.
const modelName = (model: string): string => [...plainLine(model, 100)].join('');

/** Makes a digest from a session's events and responses, however they were stored. A `place` says where a record can be found again. */
export class DigestBuilder {
  readonly log: TurnLog;
  private readonly facts: Pick<Digest, 'cwd' | 'branch' | 'parent' | 'movedTo' | 'titleAt'>;
  private readonly models: string[];
  private readonly responses: number[];
  private subtotals: Digest['subtotals'];
  private titleRank: number;
  private reply = { id: '', key: 0 };
  private model = { name: '', index: 0 };

  constructor(earlier?: { digest: Digest; progress: Progress }) {
    const { digest, progress } = earlier ?? {};
    const { cwd = null, branch = null, parent = null, movedTo = null, titleAt = -1 } = digest ?? {};
    this.facts = { cwd, branch, parent, movedTo, titleAt };
    this.models = [...(digest?.models ?? [])];
    this.responses = Array.from(digest?.responses ?? []);
    this.subtotals = digest?.subtotals ?? [];
    this.log = new TurnLog(Array.from(digest?.moments ?? []), progress?.log);
    this.titleRank = progress?.titleRank ?? 0;
  }

  /** Takes what one record says of its session. */
  addFacts(events: TurnEvent[], place: number): void {
    for (const event of events) {
      if (event.kind === 'facts') this.learn(event.facts, place);
      else if (event.kind === 'moved') this.facts.movedTo = event.to;
      else if (event.kind === 'start') this.facts.movedTo = null;
    }
  }

  /** Takes what one record says of its turn. `id` is the same for each copy of the record. */
  addSteps(events: TurnEvent[], at: number, id: string | null, place: number): void {
    if (at === 0) return;
    for (const event of events) {
      if (event.kind !== 'facts') this.log.take(event, at, id && event.kind === 'start' ? keyOf(id) : 0, place);
    }
  }

  addResponse(response: Response): void {
    if (sumOf(response) === 0) return;
    const at = response.at ?? this.log.lastAt;
    if (response.id !== this.reply.id) this.reply = { id: response.id, key: keyOf(response.id) };
    if (response.model !== this.model.name) {
      const name = modelName(response.model);
      if (!this.models.includes(name)) this.models.push(name);
      this.model = { name, index: this.models.indexOf(name) };
    }
    const { key } = this.reply;
    const { responses, model } = this;
    // The last line of a reply has its final count.
    const earlier = responses.length - REPEATED_RESPONSES * RESPONSE_WIDTH;
    for (let row = responses.length - RESPONSE_WIDTH; row >= 0 && row >= earlier; row -= RESPONSE_WIDTH) {
      if (responses[row] !== key) continue;
      responses.copyWithin(row, row + RESPONSE_WIDTH).length -= RESPONSE_WIDTH;
      break;
    }
    response.model = model.name;
    const { input, output, cacheWrite, cacheRead, cost } = response;
    responses.push(key, at, model.index, input, output, cacheWrite, cacheRead, cost ?? prices.costOf(response, at));
  }

  /** It replaces an earlier one that counted from the same moment. */
  addSubtotal(subtotal: Subtotal): void {
    const model = modelName(subtotal.model);
    const others = this.subtotals.filter((other) => other.model !== model || other.from !== subtotal.from);
    this.subtotals = [...others, { ...subtotal, model, to: this.log.lastAt }];
  }

  /** `parent` is for a subagent whose events name none. */
  async finish(parent: string | null): Promise<{ digest: Digest; progress: Progress }> {
    const { log, titleRank, facts, models, subtotals } = this;
    for (const { cell, words, at } of log.unreadResets) {
      const { readResetTime } = await import('../state/reset-time.ts');
      log.moments[cell] = readResetTime(words, at) ?? 0;
    }
    const digest: Digest = {
      ...facts,
      parent: facts.parent || (parent ?? facts.parent),
      open: log.isOpen ? (log.isAsking ? 'asking' : 'working') : null,
      lastAt: log.lastAt,
      models,
      subtotals,
      responses: new Float64Array(this.responses),
      sums: sumsOf(this.responses),
      moments: new Float64Array(log.moments),
    };
    return { digest, progress: { log: log.save(), titleRank } };
  }

  private learn(facts: Partial<Facts>, place: number): void {
    this.facts.cwd ??= facts.cwd?.slice(0, LONGEST_PATH) ?? null;
    if (facts.newCwd) this.facts.cwd = facts.newCwd.slice(0, LONGEST_PATH);
    this.facts.parent ??= facts.parent ?? null;
    if (facts.branch && facts.branch !== this.facts.branch) this.facts.branch = plainLine(facts.branch);
    this.log.learn(facts.asksUser, facts.surface);
    const rank = TITLE_FACTS.findLastIndex((name) => facts[name]);
    if (rank < this.titleRank) return;
    this.titleRank = rank;
    this.facts.titleAt = place;
  }
}
