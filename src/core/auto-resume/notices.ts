import type { Notice } from '../alerts/alerts.ts';
import { nameOf } from '../providers/by-id.ts';
import type { Session } from '../snapshot.ts';
import { projectOf } from '../snapshot.ts';
import { isFailure, isOpen } from './ledger.ts';
import type { Attempt, Trigger } from './trigger.ts';
import { describeAttempt, describePause } from './words.ts';

export const HELD_UP: Notice = {
  title: 'Auto-resume is held up',
  body: 'No trigger fires for now. Agent Island shows the cause.',
  session: null,
};

/** Null for a step that is not worth an interruption. */
export function noticeOf(
  attempt: Attempt,
  trigger: Trigger | undefined,
  session: Session | null,
  now: number,
): Notice | null {
  if (attempt.outcome === 'sending' || (attempt.outcome === 'skipped' && attempt.obstacle !== 'cancelled')) return null;
  const hasPaused = trigger?.pausedBy && !isOpen(attempt);
  return {
    title: [nameOf(attempt.provider), projectOf(attempt), isFailure(attempt) ? 'Auto-resume failed' : 'Auto-resume']
      .filter(Boolean)
      .join(' · '),
    body: describeAttempt(attempt, now) + (hasPaused ? `.\n${describePause(trigger)}` : ''),
    session,
  };
}
