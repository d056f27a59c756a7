import { ABANDONED_AFTER } from './period.ts';
import type { Overlay } from './stretches.ts';

type Folder = string | null;

function firstAfter(sorted: ArrayLike<number>, time: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) > time) high = middle;
    else low = middle + 1;
  }
  return sorted[low] ?? Number.POSITIVE_INFINITY;
}

/**
 * Stops that name no reset, in sessions that never went on. The time is lost until the user is back at any session,
 * or until a turn starts in the same folder, so that a script which keeps failing loses its night only once.
 */
export class UnendedStops {
  private readonly stops: { at: number; folder: Folder; stretches: Overlay }[] = [];
  private readonly userActions: number[] = [];
  private readonly automaticTurns = new Map<Folder, number[]>();

  addStop(at: number, folder: Folder, stretches: Overlay): void {
    this.stops.push({ at, folder, stretches });
  }

  addUserAction(at: number): void {
    this.userActions.push(at);
  }

  addAutomaticTurn(at: number, folder: Folder): void {
    const turns = this.automaticTurns.get(folder);
    if (turns) turns.push(at);
    else this.automaticTurns.set(folder, [at]);
  }

  /** Adds each stop to its session's stretches. */
  count(now: number): void {
    if (this.stops.length === 0) return;
    const actions = new Float64Array(this.userActions).sort();
    for (const turns of this.automaticTurns.values()) turns.sort((a, b) => a - b);
    for (const { at, folder, stretches } of this.stops) {
      const goesOnAt = Math.min(firstAfter(actions, at), firstAfter(this.automaticTurns.get(folder) ?? [], at));
      stretches.add('stopped', at, Math.min(goesOnAt, at + ABANDONED_AFTER, now));
    }
  }
}
