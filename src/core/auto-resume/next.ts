import type { Obstacle } from '../messages/obstacles.ts';
import { MINUTE, SECOND } from '../time.ts';
import { retryOf, triedAt } from './runs.ts';
import { type Due, dueOf, isAccountRemoved, retryDue, sessionOf, type View } from './schedule.ts';
import type { Ledger, Run, Trigger } from './trigger.ts';

const SPACING = 5 * SECOND;
/** How long the next trigger of an account waits to learn whether the one before met the limit. */
const WAIT_FOR_ANSWER = MINUTE;

export type Next =
  | { kind: 'off' }
  /** Nothing has happened yet that it fires for. */
  | { kind: 'waiting' }
  | { kind: 'run'; due: Due }
  /** `due` is the run that it would otherwise have made. */
  | { kind: 'no-run'; due: Due | null; why: Obstacle };

function reasonNotToRun(trigger: Trigger, due: Due | null, retry: Run | undefined, view: View): Obstacle | null {
  const session = sessionOf(trigger, view);
  if (!Object.hasOwn(view.programs, trigger.provider)) return 'unsupported';
  if (isAccountRemoved(trigger, view)) return 'account-removed';
  if (session?.movedTo) return 'carried-on';
  if (session?.archived) return 'archived';
  if (due === null) return null;
  if (session?.reason === 'limited' && session.autoContinue === 'cancelled') return 'cancelled';
  if (retry?.endedAt && session?.key !== retry.leftAt && Date.parse(session?.turnStartedAt ?? '') > retry.endedAt)
    return 'moved-on';
  return trigger.endsAt !== null && due.dueAt > trigger.endsAt ? 'trigger-ended' : null;
}

/**
 * What a trigger does to its session next, and why. The scheduler acts on this and every view shows it,
 * so that nothing is promised that would not be done.
 */
export function whatNext(trigger: Trigger, ledger: Ledger, view: View, now: number): Next {
  // The last run that a trigger is allowed has paused it, and still gets its tries.
  const retry = retryOf(ledger, trigger);
  if (!trigger.enabled && !retry) return { kind: 'off' };
  const due = retry ? retryDue(trigger, retry, view) : dueOf(trigger, ledger, view, now);
  const why = reasonNotToRun(trigger, due, retry, view) ?? (now > (trigger.endsAt ?? now) ? 'trigger-ended' : null);
  if (why) return { kind: 'no-run', due, why };
  return due ? { kind: 'run', due } : { kind: 'waiting' };
}

export const runOf = (next: Next): Due | null => (next.kind === 'run' ? next.due : null);

function isTooSoonAfter(run: Run, source: string, now: number): boolean {
  const awaitsAnswer = run.outcome === 'sending' && run.source === source;
  return run.route !== null && Math.abs(now - triedAt(run)) < (awaitsAnswer ? WAIT_FOR_ANSWER : SPACING);
}

/** Those of the triggers that may fire now, in the user's order. Each run gets some space before the next. */
export function dueNow(ledger: Ledger, view: View, now: number): { trigger: Trigger; due: Due }[] {
  return ledger.triggers.flatMap((trigger) => {
    const due = runOf(whatNext(trigger, ledger, view, now));
    const mustWait = (): boolean => ledger.attempts.some((run) => isTooSoonAfter(run, trigger.source, now));
    return due && due.dueAt <= now && !mustWait() ? [{ trigger, due }] : [];
  });
}
