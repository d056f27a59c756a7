import { ACTIVITIES, type Activity, type Figures, type Stretch } from './report.ts';

const RANKS = { working: 0, stopped: 1, waiting: 2 } satisfies Figures;
/** Leaves room beside a time for an activity's rank, and for whether it begins or ends. */
const CODES = 8;

/** Stretches that may overlap, cut to a range. They are kept as plain numbers, which sort many times faster than objects. */
export class Overlay {
  private readonly edges: number[] = [];

  constructor(
    private readonly from: number,
    private readonly to: number,
  ) {}

  add(kind: Activity, from: number, to: number): void {
    const start = Math.round(Math.max(from, this.from) - this.from);
    const end = Math.round(Math.min(to, this.to) - this.from);
    if (end > start) this.edges.push(start * CODES + 2 * RANKS[kind], end * CODES + 2 * RANKS[kind] + 1);
  }

  /** In order and with no overlap, so that each moment has one activity at most. */
  sweep(visit: (kind: Activity, from: number, to: number) => void): void {
    const edges = new Float64Array(this.edges).sort();
    const depths = new Int32Array(ACTIVITIES.length);
    let kind: Activity | null = null;
    let since = 0;
    for (let index = 0; index < edges.length; index++) {
      const edge = edges[index] as number;
      const code = edge & (CODES - 1);
      const at = edge - code;
      depths[code >> 1] = (depths[code >> 1] as number) + (code & 1 ? -1 : 1);
      if (index + 1 < edges.length && (edges[index + 1] as number) < at + CODES) continue;
      const next = depths[0] ? ACTIVITIES[0] : depths[1] ? ACTIVITIES[1] : depths[2] ? ACTIVITIES[2] : null;
      if (next === kind) continue;
      if (kind) visit(kind, this.from + since / CODES, this.from + at / CODES);
      kind = next;
      since = at;
    }
  }
}

export function flatten(stretches: Stretch[], from: number, to: number): Stretch[] {
  const overlay = new Overlay(from, to);
  for (const stretch of stretches) overlay.add(stretch.kind, stretch.from, stretch.to);
  const flat: Stretch[] = [];
  overlay.sweep((kind, start, end) => flat.push({ kind, from: start, to: end }));
  return flat;
}

export const noTime = (): Figures => ({ working: 0, waiting: 0, stopped: 0 });

export function figuresOf(flat: Stretch[]): Figures {
  const figures = noTime();
  for (const { kind, from, to } of flat) figures[kind] += to - from;
  return figures;
}

/** A range in equal slots, and how long each activity lasted in each. */
export class Slots {
  private readonly times: Float64Array;
  private readonly length: number;

  constructor(
    private readonly from: number,
    to: number,
    count: number,
  ) {
    this.times = new Float64Array(count * ACTIVITIES.length);
    this.length = (to - from) / count;
  }

  add(kind: Activity, from: number, to: number): void {
    const start = (from - this.from) / this.length;
    const end = (to - this.from) / this.length;
    for (let slot = Math.floor(start); slot < end; slot++) {
      const cell = slot * ACTIVITIES.length + RANKS[kind];
      this.times[cell] = (this.times[cell] as number) + Math.min(end, slot + 1) - Math.max(start, slot);
    }
  }

  /** The share of each slot that each activity took, from 0 to 1. */
  shares(): Figures[] {
    const { times } = this;
    const shares: Figures[] = [];
    for (let cell = 0; cell < times.length; cell += ACTIVITIES.length) {
      shares.push({
        working: times[cell + RANKS.working] as number,
        waiting: times[cell + RANKS.waiting] as number,
        stopped: times[cell + RANKS.stopped] as number,
      });
    }
    return shares;
  }
}

export function mainActivity({ working, waiting, stopped }: Figures): Activity | null {
  const most = Math.max(working, waiting, stopped);
  if (most === 0) return null;
  return most === working ? 'working' : most === stopped ? 'stopped' : 'waiting';
}
