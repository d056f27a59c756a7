import { byProvider, type Provider } from '../snapshot.ts';
import { type Digest, KeySet, RESPONSE, RESPONSE_WIDTH, UNPRICED } from './digest.ts';
import { dayIndex, type Period } from './period.ts';
import type { Tokens } from './reader.ts';
import type { Report, Spending } from './report.ts';
import type { SessionFiles } from './sessions.ts';

export const sumOf = ({ input, output, cacheWrite, cacheRead }: Tokens): number =>
  input + output + cacheWrite + cacheRead;

class Tally {
  input = 0;
  output = 0;
  cacheWrite = 0;
  cacheRead = 0;
  cost = 0;
  unpriced = 0;

  add(other: Tally): void {
    this.input += other.input;
    this.output += other.output;
    this.cacheWrite += other.cacheWrite;
    this.cacheRead += other.cacheRead;
    this.cost += other.cost;
    this.unpriced += other.unpriced;
  }

  spending(): Spending {
    const { input, output, cacheWrite, cacheRead, unpriced } = this;
    const isUnpriced = unpriced > 0 && unpriced === sumOf(this);
    const cost = isUnpriced ? null : Math.round(this.cost * 1e6) / 1e6;
    return { tokens: { input, output, cacheWrite, cacheRead }, cost, unpricedTokens: unpriced };
  }
}

function tallyIn<Key>(tallies: Map<Key, Tally>, key: Key): Tally {
  const tally = tallies.get(key) ?? new Tally();
  tallies.set(key, tally);
  return tally;
}

/** Adds up the rows from `first` while they keep to one model and one day, and returns where they end. */
function addRun(rows: Float64Array, first: number, from: number, to: number, seen: KeySet, run: Tally): number {
  const model = rows[first + RESPONSE.model];
  let row = first;
  for (; row < rows.length && rows[row + RESPONSE.model] === model; row += RESPONSE_WIDTH) {
    const at = rows[row + RESPONSE.at] as number;
    if (at < from || at >= to) break;
    if (!seen.add(rows[row + RESPONSE.key] as number)) continue;
    const input = rows[row + RESPONSE.input] as number;
    const output = rows[row + RESPONSE.output] as number;
    const cacheWrite = rows[row + RESPONSE.cacheWrite] as number;
    const cacheRead = rows[row + RESPONSE.cacheRead] as number;
    const cost = rows[row + RESPONSE.cost] as number;
    run.input += input;
    run.output += output;
    run.cacheWrite += cacheWrite;
    run.cacheRead += cacheRead;
    if (cost === UNPRICED) run.unpriced += input + output + cacheWrite + cacheRead;
    else run.cost += cost;
  }
  return row;
}

interface Breakdown extends Pick<Report, 'tokens' | 'total' | 'projects' | 'models'> {
  days: Spending[];
  sessions: [SessionFiles, Spending][];
}

const largestFirst = <Key>(tallies: Iterable<[Key, Tally]>, limit?: number): [Key, Spending][] =>
  Array.from(tallies, (entry) => ({ entry, size: sumOf(entry[1]) }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .slice(0, limit)
    .map(({ entry }) => [entry[0], entry[1].spending()]);

/** Counts each response once, for the first session that has it. */
export function spendingOf(sessions: SessionFiles[], period: Period, sessionLimit?: number): Breakdown {
  let cells = 0;
  for (const { all } of sessions) for (const { digest } of all) cells += digest.responses.length;
  const seen = new KeySet(cells / RESPONSE_WIDTH);
  const days = period.edges.slice(1).map(() => new Tally());
  const models = byProvider(() => new Map<string, Tally>());
  const providers = byProvider(() => new Tally());
  const projects = new Map<string | null, Tally>();
  const total = new Tally();

  function addFile({ responses, models: names }: Digest, provider: Provider, session: Tally): void {
    for (let row = 0; row < responses.length; ) {
      const at = responses[row + RESPONSE.at] as number;
      if (at < period.from || at >= period.to) {
        row += RESPONSE_WIDTH;
        continue;
      }
      const day = dayIndex(period, at);
      const model = tallyIn(models[provider], names[responses[row + RESPONSE.model] as number] as string);
      const run = new Tally();
      row = addRun(responses, row, period.edges[day] as number, period.edges[day + 1] as number, seen, run);
      days[day]?.add(run);
      model.add(run);
      session.add(run);
    }
  }

  const bySession = sessions.map((session): [SessionFiles, Tally] => {
    const tally = new Tally();
    for (const { digest } of session.all) addFile(digest, session.provider, tally);
    tallyIn(projects, session.cwd).add(tally);
    providers[session.provider].add(tally);
    total.add(tally);
    return [session, tally];
  });
  const byModel = (Object.keys(models) as Provider[]).flatMap((provider) =>
    Array.from(models[provider], ([model, tally]): [{ provider: Provider; model: string }, Tally] => [
      { provider, model },
      tally,
    ]),
  );
  return {
    tokens: byProvider((provider) => providers[provider].spending().tokens),
    total: total.spending(),
    days: days.map((tally) => tally.spending()),
    projects: largestFirst(projects).map(([cwd, spending]) => ({ cwd, ...spending })),
    models: largestFirst(byModel).map(([name, spending]) => ({ ...name, ...spending })),
    sessions: largestFirst(bySession, sessionLimit),
  };
}
