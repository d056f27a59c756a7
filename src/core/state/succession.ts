import { SECOND } from '../time.ts';
import type { SessionReading } from './session-reading.ts';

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
