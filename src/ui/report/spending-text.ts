import { sumOf } from '../../core/report/reader.ts';
import type { Spending } from '../../core/report/report.ts';
import type { Words } from '../i18n/words.ts';

/** A `+` says that some of the tokens have no price. */
export function describeCost({ report, dollars }: Words, { cost, unpricedTokens }: Spending): string {
  if (cost === null) return report.unpriced;
  const amount = cost > 0 && cost < 0.005 ? report.underACent() : dollars(cost);
  return unpricedTokens > 0 ? `${amount}+` : amount;
}

export const describeTotal = (words: Words, total: Spending): string =>
  total.cost === null
    ? words.report.unpricedTotal(sumOf(total.tokens))
    : words.report.total(sumOf(total.tokens), describeCost(words, total));
