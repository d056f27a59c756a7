import { byProvider, PROVIDERS, type Provider } from '../snapshot.ts';
import { KeySet, RESPONSE, RESPONSE_WIDTH, UNPRICED } from './digest.ts';
import { dayIndex, type Period } from './period.ts';
import type { Tokens } from './reader.ts';
import type { Report, Spending } from './report.ts';
import { cellsIn, type SessionFiles } from './sessions.ts';

export const sumOf = ({ input, output, cacheWrite, cacheRead }: Tokens): number =>
  input + output + cacheWrite + cacheRead;

/** Sums in the columns of a response. A list of numbers keeps its shape as they grow, where an object would not. */
type Tally = Float64Array;
const UNPRICED_TOKENS = RESPONSE.key;

const newTally = (): Tally => new Float64Array(RESPONSE_WIDTH);

const tokensAt = (rows: Float64Array, row: number): number =>
  (rows[row + RESPONSE.input] as number) +
  (rows[row + RESPONSE.output] as number) +
  (rows[row + RESPONSE.cacheWrite] as number) +
  (rows[row + RESPONSE.cacheRead] as number);

function add(tally: Tally, other: Tally): void {
  for (let column = 0; column < RESPONSE_WIDTH; column++)
    tally[column] = (tally[column] as number) + (other[column] as number);
}

function spent(tally: Tally): Spending {
  const sum = (column: keyof typeof RESPONSE): number => tally[RESPONSE[column]] as number;
  const unpricedTokens = tally[UNPRICED_TOKENS] as number;
  const isUnpriced = unpricedTokens > 0 && unpricedTokens === tokensAt(tally, 0);
  return {
    tokens: { input: sum('input'), output: sum('output'), cacheWrite: sum('cacheWrite'), cacheRead: sum('cacheRead') },
    cost: isUnpriced ? null : Math.round(sum('cost') * 1e6) / 1e6,
    unpricedTokens,
  };
}

function tallyIn<Key>(tallies: Map<Key, Tally>, key: Key): Tally {
  return tallies.get(key) ?? (tallies.set(key, newTally()).get(key) as Tally);
}

/** Adds up the rows from `first` while they keep to one model and one day, and returns where they end. */
function addRun(rows: Float64Array, first: number, from: number, to: number, seen: KeySet, run: Tally): number {
  const model = rows[first + RESPONSE.model];
  let row = first;
  for (; row < rows.length; row += RESPONSE_WIDTH) {
    const at = rows[row + RESPONSE.at] as number;
    if (at < from || at >= to || rows[row + RESPONSE.model] !== model) break;
    if (!seen.add(rows[row + RESPONSE.key] as number)) continue;
    const isPriced = rows[row + RESPONSE.cost] !== UNPRICED;
    const last = isPriced ? RESPONSE.cost : RESPONSE.cacheRead;
    for (let column = RESPONSE.input; column <= last; column++)
      run[column] = (run[column] as number) + (rows[row + column] as number);
    run[UNPRICED_TOKENS] = (run[UNPRICED_TOKENS] as number) + tokensAt(rows, row) * (isPriced ? 0 : 1);
  }
  return row;
}

interface Breakdown extends Pick<Report, 'tokens' | 'total' | 'projects' | 'models'> {
  days: Spending[];
  sessions: [SessionFiles, Spending][];
}

const largestFirst = <Key>(tallies: Map<Key, Tally>, limit?: number): [Key, Spending][] =>
  Array.from(tallies, (entry) => ({ key: entry[0], size: tokensAt(entry[1], 0) }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .slice(0, limit)
    .map(({ key }) => [key, spent(tallyIn(tallies, key))]);

/** Counts each response once, for the first session that has it. */
export function spendingOf(sessions: SessionFiles[], period: Period, sessionLimit?: number): Breakdown {
  const seen = new KeySet(cellsIn(sessions, 'responses') / RESPONSE_WIDTH);
  const days = period.edges.slice(1).map(newTally);
  const models = byProvider(() => new Map<string, Tally>());
  const bySession = new Map<SessionFiles, Tally>();
  const projects = new Map<string | null, Tally>();
  const run = newTally();

  function addFile(rows: Float64Array, names: string[], provider: Provider, session: Tally): void {
    for (let row = 0; row < rows.length; ) {
      const at = rows[row + RESPONSE.at] as number;
      if (at < period.from || at >= period.to) {
        row += RESPONSE_WIDTH;
        continue;
      }
      const day = dayIndex(period, at);
      const model = tallyIn(models[provider], names[rows[row + RESPONSE.model] as number] as string);
      row = addRun(rows, row, period.edges[day] as number, period.edges[day + 1] as number, seen, run.fill(0));
      add(days[day] as Tally, run);
      add(model, run);
      add(session, run);
    }
  }

  for (const session of sessions) {
    const tally = tallyIn(bySession, session);
    for (const { digest } of session.all) addFile(digest.responses, digest.models, session.provider, tally);
    add(tallyIn(projects, session.cwd), tally);
  }
  const sum = (tallies: Iterable<Tally>): Spending => {
    const total = newTally();
    for (const tally of tallies) add(total, tally);
    return spent(total);
  };
  return {
    tokens: byProvider((provider) => sum(models[provider].values()).tokens),
    total: sum(days),
    days: days.map(spent),
    projects: largestFirst(projects).map(([cwd, spending]) => ({ cwd, ...spending })),
    models: PROVIDERS.flatMap((provider) =>
      largestFirst(models[provider]).map(([model, spending]) => ({ provider, model, ...spending })),
    ).sort((a, b) => sumOf(b.tokens) - sumOf(a.tokens)),
    sessions: largestFirst(bySession, sessionLimit),
  };
}
