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
  /** The part of `cacheWrite` that is kept for an hour, which costs more. */
  longCacheWrite: number;
}

/** A step in the middle of a turn, known by its outline alone. `at` is null where it is not known to be progress at that time. */
export interface Step {
  at: number | null;
  response: Response | null;
}

/** What a reader remembers of one file between lines. It is cached, so it holds only names, ids and numbers. */
export interface Memory {
  parent?: string;
  thread?: string;
  turn?: string;
  model?: string;
  total?: number;
  itemized?: boolean;
}

/** What a report needs from a provider beyond its adapter. */
export interface HistoryReader {
  /** Its name in the price list. */
  vendor: string;
  /**
   * Sorts a line without parsing it, and says `parse` whenever in doubt.
   * `line` has one character for each byte, and is only the beginning of a very long line.
   */
  skim(line: string, memory: Memory): Step | 'skip' | 'parse';
  responseOf(record: Fields, memory: Memory): Response | null;
  /** The id of a call that this record shows to have passed its approval. */
  approvedCall(record: Fields): string | null;
}

export const UNTIMED_STEP: Step = { at: null, response: null };

export const UNKNOWN_MODEL = 'unknown';

export function asCount(value: unknown): number {
  const count = asNumber(value) ?? 0;
  return Number.isSafeInteger(count) && count > 0 ? count : 0;
}
