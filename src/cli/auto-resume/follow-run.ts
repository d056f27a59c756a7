import { setTimeout as delay } from 'node:timers/promises';
import type { RunRow } from '../../core/auto-resume/board.ts';
import { SECOND } from '../../core/time.ts';
import type { Triggers } from '../../engine/auto-resume/triggers.ts';
import { leaderPid } from '../../engine/leader.ts';

/** Gives each new outcome of a run, for as long as it is one of these. */
export async function* stepsOf(
  triggers: Triggers,
  first: RunRow,
  outcomes: RunRow['outcome'][],
): AsyncGenerator<RunRow> {
  for (let current: RunRow | null = first; current && outcomes.includes(current.outcome); ) {
    await delay(SECOND / 2);
    // The process that leads follows it anyway, and is the one that can announce its end.
    if (leaderPid() === null) await triggers.follow();
    const next = triggers.runOf(current.id);
    if (next && next.outcome !== current.outcome) yield next;
    current = next;
  }
}

export const hasFailed = ({ failed, endedAt, resumed }: RunRow): boolean => failed || (endedAt !== null && !resumed);
