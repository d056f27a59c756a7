import { BOTH, byProvider } from '../providers/by-id.ts';
import type { ProviderId } from '../snapshot.ts';
import { type Digest, KeySet, RESPONSE, RESPONSE_WIDTH, sumsOf, UNPRICED } from './digest.ts';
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

function addRow(tally: Tally, rows: Float64Array, row: number): void {
  const isPriced = rows[row + RESPONSE.cost] !== UNPRICED;
  for (let column = RESPONSE.input; column <= (isPriced ? RESPONSE.cost : RESPONSE.cacheRead); column++) {
    tally[column] = (tally[column] as number) + (rows[row + column] as number);
  }
  if (!isPriced) tally[UNPRICED_TOKENS] = (tally[UNPRICED_TOKENS] as number) + tokensAt(rows, row);
}

function copiesIn(responses: Float64Array, seen: KeySet): number[] {
  const copies: number[] = [];
  for (let row = 0; row < responses.length; row += RESPONSE_WIDTH) {
    if (!seen.add(responses[row + RESPONSE.key] as number)) copies.push(row);
  }
  return copies;
}

/** A file's sums, without the responses that an earlier file had. */
function ownSums({ responses, sums }: Digest, seen: KeySet): Float64Array {
  const rows = copiesIn(responses, seen);
  if (rows.length === 0) return sums;
  const copies = new Set(rows);
  return sumsOf(responses.filter((_, cell) => !copies.has(cell - (cell % RESPONSE_WIDTH))));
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

  function addFile(digest: Digest, provider: ProviderId, session: Tally): void {
    const rows = ownSums(digest, seen);
    for (let row = 0; row < rows.length; row += RESPONSE_WIDTH) {
      const at = rows[row + RESPONSE.at] as number;
      if (at < period.from || at >= period.to) continue;
      addRow(days[dayIndex(period, at)] as Tally, rows, row);
      addRow(
        tallyIn(models[provider] as Map<string, Tally>, digest.models[rows[row + RESPONSE.model] as number] as string),
        rows,
        row,
      );
      addRow(session, rows, row);
    }
  }

  for (const session of sessions) {
    const tally = tallyIn(bySession, session);
    for (const { digest } of session.all) addFile(digest, session.provider, tally);
    add(tallyIn(projects, session.cwd), tally);
  }
  const sum = (tallies: Iterable<Tally>): Spending => {
    const total = newTally();
    for (const tally of tallies) add(total, tally);
    return spent(total);
  };
  return {
    tokens: byProvider((provider) => sum((models[provider] as Map<string, Tally>).values()).tokens),
    total: sum(days),
    days: days.map(spent),
    projects: largestFirst(projects).map(([cwd, spending]) => ({ cwd, ...spending })),
    models: BOTH.flatMap((provider) =>
      largestFirst(models[provider] as Map<string, Tally>).map(([model, spending]) => ({
        provider,
        model,
        ...spending,
      })),
    ).sort((a, b) => sumOf(b.tokens) - sumOf(a.tokens)),
    sessions: largestFirst(bySession, sessionLimit),
  };
}
