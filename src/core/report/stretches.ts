import { ACTIVITIES, type Activity, type Figures, type Stretch } from './report.ts';

const RANKS = { working: 0, stopped: 1, waiting: 2 } satisfies Figures;
/** Leaves room beside a time for an activity's rank, and for whether it begins or ends. */
const CODES = 8;

/** Stretches that may overlap. They are kept as plain numbers, which sort many times faster than objects. */
export class Overlay {
  private readonly edges: number[] = [];

  add(kind: Activity, from: number, to: number): void {
    const start = Math.round(from);
    const end = Math.round(to);
    if (end > start) this.edges.push(start * CODES + 2 * RANKS[kind], end * CODES + 2 * RANKS[kind] + 1);
  }

  /** Visits what lies in a range, in order and with no overlap, so that each moment has one activity at most. */
  sweep(from: number, to: number, visit: (kind: Activity, from: number, to: number) => void): void {
    const edges = new Float64Array(this.edges).sort();
    const depths = [0, 0, 0];
    let kind: Activity | null = null;
    let since = 0;
    for (let index = 0; index < edges.length; index++) {
      const edge = edges[index] as number;
      const code = edge & (CODES - 1);
      const at = (edge - code) / CODES;
      depths[code >> 1] = (depths[code >> 1] as number) + (code & 1 ? -1 : 1);
      if (index + 1 < edges.length && (edges[index + 1] as number) < edge - code + CODES) continue;
      const next = depths[0] ? ACTIVITIES[0] : depths[1] ? ACTIVITIES[1] : depths[2] ? ACTIVITIES[2] : null;
      if (next === kind) continue;
      if (kind && at > from && since < to && from < to) visit(kind, Math.max(since, from), Math.min(at, to));
      kind = next;
      since = at;
    }
  }

  flatten(from: number, to: number): Stretch[] {
    const flat: Stretch[] = [];
    this.sweep(from, to, (kind, start, end) => flat.push({ kind, from: start, to: end }));
    return flat;
  }
}

export const noTime = (): Figures => ({ working: 0, waiting: 0, stopped: 0 });

export function figuresOf(flat: Stretch[]): Figures {
  const figures = noTime();
  for (const { kind, from, to } of flat) figures[kind] += to - from;
  return figures;
}
