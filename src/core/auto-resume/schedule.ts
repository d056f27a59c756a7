import type { Session, Snapshot, UsageWindow } from '../snapshot.ts';
import { HOUR, MINUTE, SECOND } from '../time.ts';
import type { Attempt, Ledger, Trigger } from './trigger.ts';

const GRACE = 5 * SECOND;
const STAND_ASIDE = 3 * MINUTE;
const SPACING = 5 * SECOND;
/** How long the next trigger of an account waits to learn whether the one before met the limit. */
const WAIT_FOR_ANSWER = MINUTE;
const HOLD_WITHOUT_RESET = HOUR;
/** A gauge and a limit message can name the same reset this far apart. */
const SAME_RESET = 5 * MINUTE;
const SPENT_PERCENT = 95;

export type View = Pick<Snapshot, 'sessions' | 'sources'>;

/** One reset, or one slot of an interval. */
export interface Occasion {
  /** Unique within a session. */
  key: string;
  reset: number | null;
  dueAt: number;
}

export const sessionOf = ({ uid }: { uid: string }, view: View): Session | undefined =>
  view.sessions.find((session) => session.uid === uid);

// A reset on the minute may have been read from a message that cuts the seconds off.
const liftedBy = (reset: number): number => reset + GRACE + (reset % MINUTE === 0 ? MINUTE : 0);

export const limitResetOf = (session: Session | undefined): number | null =>
  session?.reason === 'limited' && session.resetsAt !== null ? Date.parse(session.resetsAt) : null;

export const continuesByItself = (session: Session | undefined): boolean =>
  session?.autoContinue === 'armed' && session.open !== false;

const gaugesOf = (source: string, view: View): UsageWindow[] =>
  view.sources.find(({ id }) => id === source)?.usage ?? [];

/** For a limit whose own record names no time, such as a turn that was wound up just short of it. */
function resetOfSpentGauge({ reason, source, since }: Session, view: View): number | null {
  const resets = gaugesOf(source, view)
    .filter(
      ({ usedPercent, resetsAt, at }) =>
        usedPercent >= SPENT_PERCENT && resetsAt > since && Date.parse(at) < Date.parse(since) + SAME_RESET,
    )
    .map(({ resetsAt }) => Date.parse(resetsAt));
  return reason === 'limited' && resets.length > 0 ? Math.max(...resets) : null;
}

function resetsOfAccount(source: string, view: View): number[] {
  const limits = view.sessions.flatMap((session) => (session.source === source && limitResetOf(session)) || []);
  return [...gaugesOf(source, view).map(({ resetsAt }) => Date.parse(resetsAt)), ...limits];
}

function resetFor(trigger: Trigger, view: View, now: number): number | null {
  const session = sessionOf(trigger, view);
  const isFresh = (reset: number | null): reset is number =>
    reset !== null && liftedBy(reset) > trigger.armedAt && !trigger.handled.includes(reset);
  const own = session ? (limitResetOf(session) ?? resetOfSpentGauge(session, view)) : trigger.awaited;
  if (isFresh(own)) return own;
  if (trigger.mode !== 'every-reset') return null;
  const resets = [trigger.awaited, ...resetsOfAccount(trigger.source, view)]
    .filter(isFresh)
    .filter((reset) => reset === trigger.awaited || liftedBy(reset) > trigger.passedAt)
    .filter((reset) => trigger.handled.every((handled) => Math.abs(reset - handled) > SAME_RESET))
    .sort((a, b) => a - b);
  return resets.findLast((reset) => liftedBy(reset) <= now) ?? resets[0] ?? null;
}

/** Puts off what was due when another run of the same account met the limit again. */
const afterReturnedLimits = (dueAt: number, source: string, attempts: Attempt[]): number =>
  attempts.reduce((due, attempt) => {
    if (attempt.source !== source || attempt.outcome !== 'limited' || attempt.endedAt === null) return due;
    if (attempt.endedAt < due) return due;
    const lifts = attempt.resetsAt === null ? attempt.endedAt + HOLD_WITHOUT_RESET : liftedBy(attempt.resetsAt);
    return Math.max(due, lifts);
  }, dueAt);

export function occasionOf(trigger: Trigger, ledger: Ledger, view: View, now: number): Occasion | null {
  const isInterval = trigger.mode === 'interval';
  const at = isInterval ? trigger.awaited : resetFor(trigger, view, now);
  if (!trigger.enabled || at === null) return null;
  const session = sessionOf(trigger, view);
  const limit = limitResetOf(session);
  // A gauge's reset comes from a field, and is exact.
  const lifts = (reset: number): number =>
    gaugesOf(trigger.source, view).some(({ resetsAt }) => Date.parse(resetsAt) === reset)
      ? reset + GRACE
      : liftedBy(reset);
  const limitOver = limit === null ? 0 : continuesByItself(session) ? limit + STAND_ASIDE : lifts(limit);
  return {
    key: isInterval ? `${trigger.id} ${at}` : `reset ${at}`,
    reset: isInterval ? null : at,
    dueAt: afterReturnedLimits(Math.max(isInterval ? at : lifts(at), limitOver), trigger.source, ledger.attempts),
  };
}

export const intervalOf = (trigger: Pick<Trigger, 'hours'>): number => Math.round(trigger.hours * HOUR);

/** Notes what must survive a relaunch, and repairs what a clock that was set back left in the future. */
export function keepUp(ledger: Ledger, view: View, now: number): void {
  for (const trigger of ledger.triggers.filter(({ enabled }) => enabled)) {
    trigger.armedAt = Math.min(trigger.armedAt, now);
    trigger.passedAt = Math.min(trigger.passedAt, now);
    trigger.awaited =
      trigger.mode === 'interval'
        ? Math.min(trigger.awaited ?? Number.POSITIVE_INFINITY, now + intervalOf(trigger))
        : resetFor(trigger, view, now);
    if (trigger.endsAt !== null && now > trigger.endsAt) Object.assign(trigger, { enabled: false, pausedBy: 'time' });
  }
}

function isTooSoonAfter(attempt: Attempt, source: string, now: number): boolean {
  const awaitsAnswer = attempt.outcome === 'sending' && attempt.source === source;
  return attempt.route !== null && Math.abs(now - attempt.startedAt) < (awaitsAnswer ? WAIT_FOR_ANSWER : SPACING);
}

/** The first trigger in the user's order that is due, once the run before it has had its space. */
export function nextDue(ledger: Ledger, view: View, now: number): { trigger: Trigger; occasion: Occasion } | null {
  for (const trigger of ledger.triggers) {
    const occasion = occasionOf(trigger, ledger, view, now);
    if (occasion === null || occasion.dueAt > now) continue;
    return ledger.attempts.some((attempt) => isTooSoonAfter(attempt, trigger.source, now))
      ? null
      : { trigger, occasion };
  }
  return null;
}

/** Moves a trigger past an occasion, and past every other that it missed. */
export function pass(trigger: Trigger, { reset }: Occasion, now: number): void {
  trigger.passedAt = now;
  if (reset !== null) trigger.handled = [...trigger.handled, reset].slice(-20);
  const interval = intervalOf(trigger);
  trigger.awaited = reset === null ? now + interval - ((now - (trigger.awaited ?? now)) % interval) : null;
}
