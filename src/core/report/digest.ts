import { MINUTE } from '../time.ts';
import type { Subtotal } from './reader.ts';

/** All that a report needs from one transcript. It holds no text: words are found again by their place in the file. */
export interface Digest {
  cwd: string | null;
  branch: string | null;
  /** Set for a subagent; empty where its parent is not named. */
  parent: string | null;
  /** The session that carried this conversation on. */
  movedTo: string | null;
  /** The place of the record with its best title, or -1. */
  titleAt: number;
  /** What its last turn is doing, if that has not ended. */
  open: 'working' | 'asking' | null;
  /** The time of its latest turn's last record. */
  lastAt: number;
  models: string[];
  /** Each covers the responses up to its `to`. */
  subtotals: (Subtotal & { to: number })[];
  /** Flat rows, because a heavy user has a hundred thousand of them to load on every run. */
  responses: Float64Array;
  /** The same rows, summed. */
  sums: Float64Array;
  moments: Float64Array;
}

/** A digest, and what its provider needs to go on reading from there. */
export interface Digested {
  /** Those of the transcript when it was read. */
  size: number;
  changedAt: number;
  digest: Digest;
  bookmark: Uint8Array;
}

/** From worst to best. */
export const TITLE_FACTS = ['prompt', 'generatedTitle', 'customTitle'] as const;

/** The columns of `responses`. `cost` is in US dollars, or `UNPRICED`. */
export const RESPONSE = { key: 0, at: 1, model: 2, input: 3, output: 4, cacheWrite: 5, cacheRead: 6, cost: 7 } as const;
export const RESPONSE_WIDTH = 8;
export const UNPRICED = -1;

/**
 * The columns of `moments`. `until` ends a stretch of `work` or `asking`, and is the reset of a limit, or 0.
 * `mark` is the key of a turn that starts, and for an ending the place of its record.
 */
export const MOMENT = { kind: 0, at: 1, until: 2, mark: 3 } as const;
export const MOMENT_WIDTH = 4;

/** A `prompt` is a turn that a person started, and `automatic` is any other. */
export const KINDS = {
  prompt: 0,
  automatic: 1,
  work: 2,
  asking: 3,
  done: 4,
  interrupted: 5,
  limited: 6,
  error: 7,
} as const;

/** Every zone's midnight falls on a quarter of an hour. */
const QUARTER = 15 * MINUTE;

/** One row for each run of responses from one model within a quarter of an hour. */
export function sumsOf(responses: ArrayLike<number>): Float64Array {
  const sums: number[] = [];
  for (let row = 0; row < responses.length; row += RESPONSE_WIDTH) {
    const quarter = Math.floor((responses[row + RESPONSE.at] as number) / QUARTER) * QUARTER;
    const model = responses[row + RESPONSE.model] as number;
    const isPriced = responses[row + RESPONSE.cost] !== UNPRICED;
    let sum = sums.length - RESPONSE_WIDTH;
    const isAlike = sum >= 0 && sums[sum + RESPONSE.at] === quarter && sums[sum + RESPONSE.model] === model;
    if (!isAlike || isPriced !== (sums[sum + RESPONSE.cost] !== UNPRICED)) {
      sum = sums.push(0, quarter, model, 0, 0, 0, 0, isPriced ? 0 : UNPRICED) - RESPONSE_WIDTH;
    }
    for (let column = RESPONSE.input; column <= (isPriced ? RESPONSE.cost : RESPONSE.cacheRead); column++) {
      sums[sum + column] = (sums[sum + column] as number) + (responses[row + column] as number);
    }
  }
  return new Float64Array(sums);
}

/** A positive 53-bit hash. Among a million ids, the chance that any two share one is about 1 in 18,000. */
export function keyOf(id: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < id.length; index++) {
    const code = id.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul((high ^ (high >>> 15)) + code, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0) || 1;
}

/** A set of keys with a known greatest size, several times faster to fill than a `Set`. */
export class KeySet {
  private readonly slots: Float64Array;

  constructor(capacity: number) {
    this.slots = new Float64Array(2 ** Math.ceil(Math.log2(1.5 * capacity + 2)));
  }

  /** Whether the key is new. */
  add(key: number): boolean {
    const { slots } = this;
    const mask = slots.length - 1;
    for (let slot = key & mask; slots[slot] !== key; slot = (slot + 1) & mask) {
      if (slots[slot] !== 0) continue;
      slots[slot] = key;
      return true;
    }
    return false;
  }

  /** Adds the key that begins each row, and gives the rows whose key was not new, if there are any. */
  addColumn(rows: Float64Array, width: number): Set<number> | null {
    let repeats: Set<number> | null = null;
    for (let row = 0; row < rows.length; row += width) {
      if (!this.add(rows[row] as number)) repeats = (repeats ?? new Set<number>()).add(row);
    }
    return repeats;
  }
}
