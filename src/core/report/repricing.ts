import type { Price } from '../settings/settings.ts';
import { type Digest, RESPONSE, RESPONSE_WIDTH } from './digest.ts';
import { bareModelName } from './model-name.ts';
import type { Tokens } from './reader.ts';

// A digest has each response's own cost or list price. These two outrank that, and are applied to every report afresh.

const MILLION = 1e6;

export const tokensAt = (rows: Float64Array, row: number): Tokens => ({
  input: rows[row + RESPONSE.input] as number,
  output: rows[row + RESPONSE.output] as number,
  cacheWrite: rows[row + RESPONSE.cacheWrite] as number,
  cacheRead: rows[row + RESPONSE.cacheRead] as number,
});

/** The user's price for a model: the one under its very name, or else under its bare name. */
export function ownPriceOf(prices: Price[], model: string): Price | undefined {
  const named = (name: string): Price | undefined => prices.findLast((price) => price.model.toLowerCase() === name);
  const bare = bareModelName(model);
  return named(model.toLowerCase()) ?? named(bare) ?? named(bare.replace(/-\d{8}$/, ''));
}

export const costAt = (price: Omit<Price, 'model'>, { input, output, cacheWrite, cacheRead }: Tokens): number =>
  (input * price.input +
    output * price.output +
    cacheWrite * (price.cacheWrite ?? price.input) +
    cacheRead * (price.cacheRead ?? price.input)) /
  MILLION;

/** The usual proportions of a price. They only share a subtotal out among its responses, and leave its sum as it is. */
const WEIGHTS = { input: 1, output: 5, cacheWrite: 1.25, cacheRead: 0.1 };

/** The same responses, where each that a subtotal covers has its share of that as its cost. */
export function withSubtotals(responses: Float64Array, models: string[], subtotals: Digest['subtotals']): Float64Array {
  const rows = responses.slice();
  const names = models.map(bareModelName);
  for (const subtotal of subtotals) {
    const model = bareModelName(subtotal.model);
    const scale = subtotal.cost / costAt(WEIGHTS, subtotal);
    for (let row = 0; row < rows.length; row += RESPONSE_WIDTH) {
      const at = rows[row + RESPONSE.at] as number;
      if (at >= subtotal.from && at <= subtotal.to && names[rows[row + RESPONSE.model] as number] === model) {
        rows[row + RESPONSE.cost] = scale * costAt(WEIGHTS, tokensAt(rows, row));
      }
    }
  }
  return rows;
}
