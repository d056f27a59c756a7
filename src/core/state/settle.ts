import { isRequest, STATE_OF } from '../snapshot.ts';
import { NEXT_TURN, SIGNAL_LAG, type Verdict } from './classify.ts';

/** What is shown, and what may replace it once it has stood long enough. */
export interface Settling {
  shown: Verdict | null;
  pending: { label: string; since: number; due: number } | null;
}

export const UNSETTLED: Settling = { shown: null, pending: null };

const isWork = (verdict: Verdict): boolean => STATE_OF[verdict.reason] === 'working';

function delayFor(verdict: Verdict, shown: Verdict | null): number {
  if (!shown) return verdict.settle;
  if (shown.reason === verdict.reason && (shown.key === verdict.key || isWork(verdict))) return 0;
  // A refusal first answers the call, and only then ends the turn.
  if (isRequest(shown.reason)) return Math.max(verdict.settle, NEXT_TURN);
  // A subagent's file follows the call that starts it.
  return shown.reason === 'subagents' && verdict.reason === 'thinking' ? SIGNAL_LAG : verdict.settle;
}

/**
 * Shows no state that the next moment takes back. `evidenceAt` dates the evidence of a session
 * that is seen for the first time, which may have stood for hours.
 */
export function settle({ shown, pending }: Settling, verdict: Verdict, now: number, evidenceAt: number): Settling {
  const label = isWork(verdict) ? 'working' : verdict.reason;
  const since = Math.min(now, pending?.label === label ? pending.since : shown || pending ? now : evidenceAt);
  const due = since + delayFor(verdict, shown);
  return now >= due ? { shown: verdict, pending: null } : { shown, pending: { label, since, due } };
}
