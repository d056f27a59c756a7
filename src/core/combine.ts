import { byUrgency } from './alerts/order.ts';
import { isSame } from './same.ts';
import { type ProviderId, type Session, type Snapshot, type SnapshotPart, STATES, type State } from './snapshot.ts';

/** The rows that are new or differ, and the `uid`s of those that have gone. */
export interface RowChanges {
  changed: Session[];
  removed: string[];
}

/** A part whose unchanged rows are left out. */
export type PartUpdate = Omit<SnapshotPart, 'sessions'> & RowChanges;

/** Adds what a source cannot know of a row, such as whether the user has seen it. */
export type Annotate = (session: Session) => Session;

/** With more changes than this, sorting afresh is quicker than placing each. */
const MOST_PLACED = 50;

function placeOf(sorted: Session[], session: Session): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (byUrgency(sorted[middle] as Session, session) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Rows in their order. A change costs by its own size, and leaves every other row the same object. */
export class SortedRows {
  /** Replaced, and never changed in place. */
  list: Session[] = [];
  private readonly byUid = new Map<string, Session>();

  get(uid: string): Session | undefined {
    return this.byUid.get(uid);
  }

  apply({ changed, removed }: RowChanges): void {
    const count = changed.length + removed.length;
    if (count === 0) return;
    const list = count > MOST_PLACED ? null : this.list.slice();
    for (const uid of [...removed, ...changed.map((row) => row.uid)]) {
      const old = this.byUid.get(uid);
      if (old) list?.splice(placeOf(list, old), 1);
      this.byUid.delete(uid);
    }
    for (const row of changed) {
      list?.splice(placeOf(list, row), 0, row);
      this.byUid.set(row.uid, row);
    }
    this.list = list ?? [...this.byUid.values()].sort(byUrgency);
  }
}

interface Part {
  rows: Map<string, Session>;
  rest: Omit<SnapshotPart, 'sessions'>;
}

const NOTHING: PartUpdate = { changed: [], removed: [], sources: [], problems: [] };

/** Joins named parts into one snapshot, and tells what has changed in it. */
export class Combiner {
  snapshot: Snapshot = { providers: {}, sessions: [], sources: [], problems: [], links: [] };
  readonly rows = new SortedRows();
  private readonly parts = new Map<string, Part>();
  /** Null for a row that has gone. */
  private readonly pending = new Map<string, Session | null>();
  /** How many rows each provider has in each state. */
  private readonly counts = new Map<ProviderId, Record<State, number>>();
  private annotate: Annotate = (session) => session;
  private hasRestChanged = false;

  update(name: string, { changed, removed, ...rest }: PartUpdate): void {
    const part = this.parts.get(name) ?? { rows: new Map(), rest: { sources: [], problems: [] } };
    this.parts.set(name, part);
    for (const uid of removed) if (part.rows.delete(uid)) this.pending.set(uid, null);
    for (const row of changed) {
      part.rows.set(row.uid, row);
      this.pending.set(row.uid, row);
    }
    if (isSame(rest, part.rest)) return;
    part.rest = rest;
    this.hasRestChanged = true;
  }

  /** Replaces a whole part, or with null removes it. */
  set(name: string, part: SnapshotPart | null): void {
    const { sessions, ...rest } = part ?? { sessions: [] };
    const kept = new Set(sessions.map(({ uid }) => uid));
    const removed = [...(this.parts.get(name)?.rows.keys() ?? [])].filter((uid) => !kept.has(uid));
    this.update(name, { ...NOTHING, ...rest, changed: sessions, removed });
    if (!part) this.parts.delete(name);
  }

  annotateWith(annotate: Annotate): void {
    if (annotate === this.annotate) return;
    this.annotate = annotate;
    for (const { rows } of this.parts.values()) for (const [uid, row] of rows) this.pending.set(uid, row);
  }

  /** Brings `snapshot` up to date. Null if it is as it was. */
  settle(): RowChanges | null {
    const changes: RowChanges = { changed: [], removed: [] };
    for (const [uid, raw] of this.pending) {
      const [before, after] = [this.rows.get(uid) ?? null, raw && this.annotate(raw)];
      if (isSame(before, after)) continue;
      this.count(before, -1);
      this.count(after, 1);
      if (after) changes.changed.push(after);
      else changes.removed.push(uid);
    }
    this.pending.clear();
    if (changes.changed.length + changes.removed.length === 0 && !this.hasRestChanged) return null;
    this.rows.apply(changes);
    const { sources, problems, links } = this.hasRestChanged ? this.rest() : this.snapshot;
    this.hasRestChanged = false;
    const providers = Object.fromEntries(sources.map(({ provider }): [ProviderId, State] => [provider, 'idle']));
    for (const [provider, counts] of this.counts) {
      const state = STATES.findLast((each) => counts[each] > 0);
      if (state) providers[provider] = state;
    }
    this.snapshot = { providers, sessions: this.rows.list, sources, problems, links };
    return changes;
  }

  private count(row: Session | null, step: number): void {
    if (!row) return;
    const counts = this.counts.get(row.provider) ?? { idle: 0, working: 0, 'your-turn': 0, stalled: 0 };
    counts[row.state] += step;
    this.counts.set(row.provider, counts);
  }

  private rest(): Pick<Snapshot, 'sources' | 'problems' | 'links'> {
    const parts = [...this.parts.values()].map(({ rest }) => rest);
    return {
      sources: parts.flatMap((part) => part.sources),
      problems: parts.flatMap((part) => part.problems),
      links: parts.flatMap((part) => part.links ?? []),
    };
  }
}

export function combine(parts: SnapshotPart[], annotate?: Annotate): Snapshot {
  const combiner = new Combiner();
  if (annotate) combiner.annotateWith(annotate);
  for (const [index, part] of parts.entries()) combiner.set(String(index), part);
  combiner.settle();
  return combiner.snapshot;
}
