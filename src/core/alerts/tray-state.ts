import type { RowChanges } from '../combine.ts';
import { type ProviderId, type Session, type Snapshot, type State, urgency } from '../snapshot.ts';
import { attentionOf } from './attention.ts';

/** How many sessions there are of each kind. */
export interface Counts {
  requests: number;
  /** Unseen stops and results that are still fresh. */
  stops: number;
  results: number;
  /** Requests, and every unseen stop or result, but no failed run. */
  needYou: number;
  failedRuns: number;
  working: number;
  willResume: number;
  /** Under way or waiting behind a link that is down. */
  disconnected: number;
  listed: number;
}

/** What one mark shows, in the tray, the island and the popover alike. */
export interface Look {
  state: State;
  /** The requests that block a turn. */
  count: number;
  /** There is news that is not loud: faded, of a script's run, or out of sight. */
  dot: boolean;
}

export interface Indicator extends Look {
  provider: ProviderId;
  counts: Counts;
}

/** Its own look is that of all agents together. */
export interface TrayState extends Look {
  counts: Counts;
  /** One for each agent in use, in a fixed order. */
  indicators: Indicator[];
}

const NONE = {
  requests: 0,
  stops: 0,
  results: 0,
  needYou: 0,
  failedRuns: 0,
  working: 0,
  willResume: 0,
  disconnected: 0,
  listed: 0,
  faded: 0,
};
type Sums = typeof NONE;
type Sum = keyof Sums;

function sumsWith(session: Session): Sum[] {
  switch (attentionOf(session)) {
    case 'request':
      return ['needYou', 'requests'];
    case 'stop':
      return ['needYou', 'stops'];
    case 'result':
      return ['needYou', 'results'];
    case 'faded':
      return ['needYou', 'faded'];
    case 'failed-run':
      return ['failedRuns'];
    case 'working':
      return ['working'];
    case 'will-resume':
      return ['willResume'];
    case 'open':
    case 'earlier':
      return [];
  }
}

function lookOf({ faded, ...counts }: Sums): Look & { counts: Counts } {
  const { requests, stops, results, working, failedRuns, disconnected } = counts;
  const isYourTurn = requests + results > 0;
  return {
    state: stops > 0 ? 'stalled' : isYourTurn ? 'your-turn' : working > 0 ? 'working' : 'idle',
    count: requests,
    dot: faded + failedRuns + disconnected > 0,
    counts,
  };
}

/** Keeps the sums behind the tray's state, at a cost that follows what changed. */
export class Tally {
  private readonly counted = new Map<string, Session>();
  private readonly sums = new Map<ProviderId, Sums>();

  constructor(sessions: Session[]) {
    this.apply({ changed: sessions, removed: [] });
  }

  apply({ changed, removed }: RowChanges): void {
    for (const uid of [...removed, ...changed.map((session) => session.uid)]) {
      const before = this.counted.get(uid);
      if (before) this.add(before, -1);
      this.counted.delete(uid);
    }
    for (const session of changed) {
      this.add(session, 1);
      this.counted.set(session.uid, session);
    }
  }

  /** An agent is in use while it has a session listed. Until any has, those that are installed stand in. */
  state({ sources, links }: Pick<Snapshot, 'sources' | 'links'>): TrayState {
    const lost = links.flatMap((link) => link.lastSeen.map((session) => session.provider));
    const providers = new Set([...sources.map((source) => source.provider), ...this.sums.keys(), ...lost]);
    const total = { ...NONE };
    const all = [...providers].map((provider): Indicator => {
      const sums = { ...(this.sums.get(provider) ?? NONE), disconnected: lost.filter((id) => id === provider).length };
      for (const sum of Object.keys(total) as Sum[]) total[sum] += sums[sum];
      return { provider, ...lookOf(sums) };
    });
    const inUse = all.filter(({ counts }) => counts.listed + counts.disconnected > 0);
    const installed = all.filter(({ provider }) => sources.some((each) => each.provider === provider && each.found));
    return { ...lookOf(total), indicators: [inUse, installed].find((some) => some.length > 0) ?? all.slice(0, 1) };
  }

  private add(session: Session, step: number): void {
    const sums = this.sums.get(session.provider) ?? { ...NONE };
    for (const sum of sumsWith(session)) sums[sum] += step;
    sums.listed += step;
    this.sums.set(session.provider, sums);
  }
}

export const trayStateOf = (snapshot: Snapshot): TrayState => new Tally(snapshot.sessions).state(snapshot);

/** The `most` that have the most to say, still in their fixed order, so that marks do not trade places. */
export function mostUrgentOf(indicators: Indicator[], most: number): Indicator[] {
  const chosen = indicators
    .toSorted((a, b) => urgency(b.state) - urgency(a.state) || b.count - a.count || Number(b.dot) - Number(a.dot))
    .slice(0, most);
  return indicators.filter((indicator) => chosen.includes(indicator));
}

/** The requests of the agents that have no mark among those shown. */
export const requestsBeyond = (tray: TrayState, shown: Indicator[]): number =>
  shown.reduce((left, { count }) => left - count, tray.count);
