import { asNumber, type Fields } from '../json.ts';

/** `input` leaves out cached tokens, and `output` includes reasoning. */
export interface Tokens {
  input: number;
  output: number;
  cacheWrite: number;
  cacheRead: number;
}

/** One answer of a model. Every copy of it, in any file, has the same `id`. */
export interface Response extends Tokens {
  id: string;
  at: number | null;
  model: string;
  /** Who served it, where that is known. */
  vendor: string | null;
  /** The part of `cacheWrite` that is kept for an hour, which costs more. */
  longCacheWrite: number;
  /** In US dollars, where the CLI recorded one. */
  cost: number | null;
}

/** What a CLI recorded as the cost of one model for all of a session since `from`, subagents included. */
export interface Subtotal extends Tokens {
  model: string;
  from: number;
  cost: number;
}

/** A step in the middle of a turn, known by its outline alone. `at` is null where it is not known to be progress at that time. */
export interface Step {
  at: number | null;
  response: Response | null;
}

/** The two ends of a line, with one character for each byte. In a short line they overlap. */
export interface LineEnds {
  head(bytes: number): string;
  tail(bytes: number): string;
}

/** What a reader remembers of one file between lines. It is cached, so it holds only names, ids and numbers. */
export interface Memory {
  /** The session that a subagent's file belongs to. */
  parent?: string;
}

/** What a report needs to know of a provider's records, beyond what its adapter says. */
export interface HistoryReader<Kept extends Memory = Memory> {
  responsesOf(record: Fields, memory: Kept): Response[];
  subtotalsOf?(record: Fields): Subtotal[];
  /** The id of a call that this record shows to have passed its approval. */
  approvedCall?(record: Fields): string | null;
  /** Work that this record shows to have gone on outside the session's own turn. */
  workBeside?(record: Fields, memory: Kept): { from: number; to: number } | null;
  /** Only for speed: sorts a line without parsing it, and says `parse` whenever in doubt. */
  skim?(line: LineEnds, memory: Kept): Step | 'skip' | 'parse';
}

export const UNTIMED_STEP: Step = { at: null, response: null };

export const UNKNOWN_MODEL = 'unknown';

export const sumOf = ({ input, output, cacheWrite, cacheRead }: Tokens): number =>
  input + output + cacheWrite + cacheRead;

export function asCount(value: unknown): number {
  const count = asNumber(value) ?? 0;
  return Number.isSafeInteger(count) && count > 0 ? count : 0;
}

/** The CLIs write 0 for a model whose price they do not know. */
export function asCost(value: unknown): number | null {
  const cost = asNumber(value) ?? 0;
  return cost > 0 ? cost : null;
}
