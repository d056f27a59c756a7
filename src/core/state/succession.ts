import { SECOND } from '../time.ts';
import type { Live } from './evidence.ts';
import type { SessionReading } from './session-reading.ts';
import { wasCutShort } from './turn.ts';

/** It began as a copy of another conversation, or by clearing one away. */
export const isSuccessor = (reading: SessionReading | null): boolean =>
  Boolean(reading && reading.facts.parent === undefined && (reading.facts.forkedFrom ?? reading.facts.clearedAt));

/** Whether `next` took over that session's conversation, which has not gone on since. */
export function succeeds(next: SessionReading, id: string, { turn, facts, modifiedAt, path }: SessionReading): boolean {
  const { forkedFrom, forkedAt, clearedAt, cwd } = next.facts;
  if (next.path === path) return false;
  if (forkedFrom === id) return (turn?.activityDate ?? 0) <= (forkedAt ?? next.turn?.activityDate ?? 0);
  // Clearing writes to both files in the same instant.
  return cwd === facts.cwd && Math.abs((clearedAt ?? 0) - (modifiedAt ?? Infinity)) < SECOND;
}

/** A process that says what it is doing in a session is using it. One that only holds it may be a daemon, which lets go late. */
export const isInUse = ({ liveness, statusSince }: Live): boolean => liveness === 'alive' && statusSince !== null;

/** Whether a session that is still held was left for `next`, rather than copied to go on beside it. */
export const wasLeftFor = (next: SessionReading, { turn, facts }: SessionReading): boolean =>
  wasCutShort(turn) || (Boolean(turn?.ending) && facts.cwd !== next.facts.cwd);
