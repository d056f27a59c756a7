import type { Obstacle } from '../messages/obstacles.ts';
import { isRequest, type Session } from '../snapshot.ts';
import { type Next, runOf, whatNext } from './next.ts';
import { isMidTurn } from './plan.ts';
import { blockedBy, LONGEST_RETRY_WAIT, newRun, openRunOf, record, retryOf } from './runs.ts';
import { continuesByItself, type Due, intervalOf, pass, resetFor, sessionOf, type View } from './schedule.ts';
import type { Ledger, Run, Trigger } from './trigger.ts';

/** Notes what must survive a relaunch, and repairs what a clock that was set back left in the future. */
function keepTime(trigger: Trigger, ledger: Ledger, view: View, now: number): void {
  trigger.armedAt = Math.min(trigger.armedAt, now);
  trigger.passedAt = Math.min(trigger.passedAt, now);
  trigger.awaited =
    trigger.mode === 'interval'
      ? Math.min(trigger.awaited ?? Number.POSITIVE_INFINITY, now + intervalOf(trigger))
      : resetFor(trigger, ledger, view, now);
}

function promiseOf({ promised }: Trigger, { key, dueAt }: Due, session: Session | undefined): Trigger['promised'] {
  const before = promised?.key === key ? promised : null;
  // The CLI's own continue stops showing as armed a moment before its turn shows.
  const isBackup = continuesByItself(session) || (before?.isBackup === true && session?.open !== false);
  return { key, at: dueAt, turn: session?.key ?? null, isBackup, obstacle: before?.obstacle ?? null };
}

/** Null while the session is in a turn that may leave it at a limit again, as a `!` command does. */
function causeOfWithdrawal({ promised }: Trigger, next: Next, session: Session | undefined): Obstacle | null {
  if (next.kind === 'no-run') return next.why;
  if (!session) return 'no-session';
  if (isMidTurn(session) || isRequest(session.reason)) return null;
  return session.key === promised?.turn && session.reason === 'closed' ? 'cleared' : 'moved-on';
}

/** Returns the run that was promised and will not happen, as a skipped one. */
function keepPromise(trigger: Trigger, ledger: Ledger, view: View, now: number, newId: () => string): Run | null {
  const session = sessionOf(trigger, view);
  const next = whatNext(trigger, ledger, view, now);
  const retry = retryOf(ledger, trigger);
  if (retry) {
    retry.retryAt = Math.min(retry.retryAt ?? now, now + LONGEST_RETRY_WAIT);
    return next.kind === 'no-run' ? Object.assign(retry, blockedBy(next.why, now), { retryAt: null }) : null;
  }
  const { promised } = trigger;
  // A run that is going has kept the promise, and tells its own ending.
  if (next.kind === 'off' || openRunOf(ledger, trigger.uid)) trigger.promised = null;
  else if (next.kind === 'run') trigger.promised = promiseOf(trigger, next.due, session);
  const why = promised && trigger.promised === promised ? causeOfWithdrawal(trigger, next, session) : null;
  if (next.kind === 'no-run' && next.due && next.due.dueAt <= now) pass(trigger, next.due, now);
  if (!why) return null;
  trigger.promised = null;
  if (why === 'moved-on' && promised?.isBackup) return null;
  const run = { ...newRun(newId(), trigger, now), ...blockedBy(why, now), outcome: 'skipped' as const };
  record(ledger, run);
  return run;
}

/** Brings the triggers up to date, and returns what must be withdrawn aloud: at most one run for each session. */
export function keepUp(ledger: Ledger, view: View, now: number, newId: () => string): Run[] {
  const withdrawn = new Map<string, Run>();
  for (const trigger of ledger.triggers) {
    if (trigger.enabled) keepTime(trigger, ledger, view, now);
    const run = keepPromise(trigger, ledger, view, now, newId);
    if (run) withdrawn.set(run.uid, run);
    if (trigger.enabled && now > (trigger.endsAt ?? now)) Object.assign(trigger, { enabled: false, pausedBy: 'time' });
  }
  return [...withdrawn.values()];
}

/** For a trigger that the user has just saved, which a view shows before any scheduler has seen it. */
export function notePromise(trigger: Trigger, ledger: Ledger, view: View, now: number): void {
  if (trigger.enabled) keepTime(trigger, ledger, view, now);
  const due = runOf(whatNext(trigger, ledger, view, now));
  trigger.promised = due && due.kind !== 'retry' ? promiseOf(trigger, due, sessionOf(trigger, view)) : null;
}

/** Stores what stands in the way of each trigger's promised run, and returns the triggers that have newly met one. */
export function noteObstacles(ledger: Ledger, obstacles: ReadonlyMap<string, Obstacle | null>): Trigger[] {
  return ledger.triggers.filter((trigger) => {
    const [{ promised }, obstacle] = [trigger, obstacles.get(trigger.id)];
    if (!promised || obstacle === undefined) return false;
    trigger.promised = { ...promised, obstacle };
    return obstacle !== null && obstacle !== promised.obstacle;
  });
}
