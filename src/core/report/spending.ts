import type { Price } from '../settings/settings.ts';
import type { ProviderId } from '../snapshot.ts';
import { type Digest, KeySet, RESPONSE, RESPONSE_WIDTH, sumsOf, UNPRICED } from './digest.ts';
import { dayIndex, type Period } from './period.ts';
import { sumOf, type Tokens } from './reader.ts';
import type { Report, Spending } from './report.ts';
import { costAt, ownPriceOf, tokensAt, withSubtotals } from './repricing.ts';
import { cellsIn, type SessionFiles } from './sessions.ts';

/** Sums in the columns of a response. A list of numbers keeps its shape as they grow, where an object would not. */
type Tally = Float64Array;
const UNPRICED_TOKENS = RESPONSE.key;

const newTally = (): Tally => new Float64Array(RESPONSE_WIDTH);

const sizeAt = (rows: Float64Array, row: number): number =>
  (rows[row + RESPONSE.input] as number) +
  (rows[row + RESPONSE.output] as number) +
  (rows[row + RESPONSE.cacheWrite] as number) +
  (rows[row + RESPONSE.cacheRead] as number);

function add(tally: Tally, other: Tally): void {
  for (let column = 0; column < RESPONSE_WIDTH; column++)
    tally[column] = (tally[column] as number) + (other[column] as number);
}

function spent(tally: Tally): Spending {
  const unpricedTokens = tally[UNPRICED_TOKENS] as number;
  const isUnpriced = unpricedTokens > 0 && unpricedTokens === sizeAt(tally, 0);
  const cost = isUnpriced ? null : Math.round((tally[RESPONSE.cost] as number) * 1e6) / 1e6;
  return { tokens: tokensAt(tally, 0), cost, unpricedTokens };
}

function sum(tallies: Iterable<Tally>): Spending {
  const total = newTally();
  for (const tally of tallies) add(total, tally);
  return spent(total);
}

function tallyIn<Key>(tallies: Map<Key, Tally>, key: Key): Tally {
  return tallies.get(key) ?? (tallies.set(key, newTally()).get(key) as Tally);
}

function addRow(tally: Tally, rows: Float64Array, row: number, cost: number): void {
  for (let column = RESPONSE.input; column <= RESPONSE.cacheRead; column++) {
    tally[column] = (tally[column] as number) + (rows[row + column] as number);
  }
  if (cost === UNPRICED) tally[UNPRICED_TOKENS] = (tally[UNPRICED_TOKENS] as number) + sizeAt(rows, row);
  else tally[RESPONSE.cost] = (tally[RESPONSE.cost] as number) + cost;
}

/** A file's rows, without the responses that an earlier file had. They are summed where that loses nothing. */
function ownRows({ responses, sums, models }: Digest, seen: KeySet, subtotals: Digest['subtotals']): Float64Array {
  const copies = seen.addColumn(responses, RESPONSE_WIDTH);
  const own = copies ? responses.filter((_, cell) => !copies.has(cell - (cell % RESPONSE_WIDTH))) : responses;
  if (subtotals.length > 0) return sumsOf(withSubtotals(own, models, subtotals));
  return copies ? sumsOf(own) : sums;
}

interface Breakdown extends Pick<Report, 'tokens' | 'total' | 'models'> {
  days: Spending[];
  projects: [cwd: string | null, Spending][];
  sessions: [SessionFiles, Spending][];
}

interface SpendingOptions {
  period: Period;
  providers: ProviderId[];
  prices: Price[];
  /** How many of the largest sessions to list. */
  sessionLimit?: number;
}

const largestFirst = <Key>(tallies: Map<Key, Tally>, limit?: number): [Key, Spending][] =>
  Array.from(tallies, (entry) => ({ key: entry[0], size: sizeAt(entry[1], 0) }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .slice(0, limit)
    .map(({ key }) => [key, spent(tallyIn(tallies, key))]);

/** Counts each response once, for the first session that has it. */
export function spendingOf(sessions: SessionFiles[], options: SpendingOptions): Breakdown {
  const { period, providers, prices, sessionLimit } = options;
  const seen = new KeySet(cellsIn(sessions, 'responses') / RESPONSE_WIDTH);
  const days = period.edges.slice(1).map(newTally);
  const byProvider = new Map(providers.map((provider) => [provider, new Map<string, Tally>()]));
  const bySession = new Map<SessionFiles, Tally>();
  const projects = new Map<string | null, Tally>();

  function addFile(rows: Float64Array, names: string[], byModel: Map<string, Tally>, session: Tally): void {
    const models = names.map((name) => tallyIn(byModel, name));
    const ownPrices = prices.length > 0 ? names.map((name) => ownPriceOf(prices, name)) : null;
    for (let row = 0; row < rows.length; row += RESPONSE_WIDTH) {
      const at = rows[row + RESPONSE.at] as number;
      if (at < period.from || at >= period.to) continue;
      const model = rows[row + RESPONSE.model] as number;
      const price = ownPrices?.[model];
      const cost = price ? costAt(price, tokensAt(rows, row)) : (rows[row + RESPONSE.cost] as number);
      addRow(days[dayIndex(period, at)] as Tally, rows, row, cost);
      addRow(models[model] as Tally, rows, row, cost);
      addRow(session, rows, row, cost);
    }
  }

  for (const session of sessions) {
    const tally = tallyIn(bySession, session);
    const byModel = byProvider.get(session.source.provider) as Map<string, Tally>;
    const subtotals: Digest['subtotals'] = [];
    for (const { digest } of session.own) if (digest.subtotals.length > 0) subtotals.push(...digest.subtotals);
    for (const { digest } of session.all) addFile(ownRows(digest, seen, subtotals), digest.models, byModel, tally);
    add(tallyIn(projects, session.cwd), tally);
  }
  const tokens: Record<ProviderId, Tokens> = {};
  const models: Report['models'] = [];
  for (const [provider, byModel] of byProvider) {
    tokens[provider] = sum(byModel.values()).tokens;
    for (const [model, spending] of largestFirst(byModel)) models.push({ provider, model, ...spending });
  }
  return {
    tokens,
    total: sum(days),
    days: days.map(spent),
    projects: largestFirst(projects),
    models: models.sort((a, b) => sumOf(b.tokens) - sumOf(a.tokens)),
    sessions: largestFirst(bySession, sessionLimit),
  };
}
