import type { ProviderId, Session, Snapshot, UsageWindow } from '../snapshot.ts';
import { HOUR, MINUTE, SECOND } from '../time.ts';
import type { Ledger, Run, Trigger } from './trigger.ts';

const GRACE = 5 * SECOND;
export const STAND_ASIDE = 3 * MINUTE;
const HOLD_WITHOUT_RESET = HOUR;
/** A gauge and a limit message can name the same reset this far apart. */
export const SAME_RESET = 5 * MINUTE;
const SPENT_PERCENT = 95;
export const FIRST_RETRY = 30 * SECOND;
const REMEMBERED = 20;

/** What is known of this machine when a trigger is judged. */
export interface View extends Pick<Snapshot, 'sessions' | 'sources'> {
  /** The ids of the sources that this process follows, or that the settings name. Null while those cannot be read. */
  accounts: string[] | null;
  /** The command of each provider that can be resumed. */
  programs: Record<ProviderId, string>;
  isWindows: boolean;
}

/** A run that has a time: for one reset, one slot of an interval or one error, or another try of one of those. */
export interface Due {
  kind: 'reset' | 'interval' | 'error' | 'retry';
  /** Unique within a session. */
  key: string;
  reset: number | null;
  dueAt: number;
}

export const sessionOf = ({ uid }: { uid: string }, view: Pick<View, 'sessions'>): Session | undefined =>
  view.sessions.find((session) => session.uid === uid);

export const isAccountRemoved = ({ isFromSettings, source }: Trigger, { accounts }: View): boolean =>
  isFromSettings && accounts !== null && !accounts.includes(source);

// A reset on the minute may have been read from a message that cuts the seconds off.
const liftedBy = (reset: number): number => reset + GRACE + (reset % MINUTE === 0 ? MINUTE : 0);

export const limitResetOf = (session: Session | undefined): number | null =>
  session?.reason === 'limited' && session.resetsAt !== null ? Date.parse(session.resetsAt) : null;

export const continuesByItself = (session: Session | undefined): boolean =>
  session?.autoContinue === 'armed' && session.open !== false;

export const gaugesOf = (source: string, view: Pick<View, 'sources'>): UsageWindow[] =>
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

/** The reset that a trigger waits for. */
export function resetFor(trigger: Trigger, ledger: Ledger, view: View, now: number): number | null {
  if (trigger.mode === 'on-error') return null;
  const session = sessionOf(trigger, view);
  // A session gets one run for a reset, whichever of its triggers made it.
  const isSpent = (reset: number): boolean =>
    trigger.handled.includes(reset) || ledger.attempts.some((run) => run.reset === reset && run.uid === trigger.uid);
  const isFresh = (reset: number | null): reset is number =>
    reset !== null && liftedBy(reset) > trigger.armedAt && !isSpent(reset);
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
const afterReturnedLimits = (dueAt: number, source: string, runs: Run[]): number =>
  runs.reduce((due, run) => {
    if (run.source !== source || run.outcome !== 'limited' || run.endedAt === null || run.endedAt < due) return due;
    return Math.max(due, run.resetsAt === null ? run.endedAt + HOLD_WITHOUT_RESET : liftedBy(run.resetsAt));
  }, dueAt);

// A gauge's reset comes from a field, and is exact.
const liftsAt = (reset: number, source: string, view: View): number =>
  gaugesOf(source, view).some(({ resetsAt }) => Date.parse(resetsAt) === reset) ? reset + GRACE : liftedBy(reset);

/** Nothing is sent before the session's own limit is over. */
function limitOverAt(trigger: Trigger, view: View): number {
  const session = sessionOf(trigger, view);
  const limit = limitResetOf(session);
  if (limit === null) return 0;
  return continuesByItself(session) ? limit + STAND_ASIDE : liftsAt(limit, trigger.source, view);
}

function timedDue(trigger: Trigger, ledger: Ledger, view: View, now: number): Due | null {
  const isInterval = trigger.mode === 'interval';
  const at = isInterval ? trigger.awaited : resetFor(trigger, ledger, view, now);
  if (at === null) return null;
  const earliest = Math.max(isInterval ? at : liftsAt(at, trigger.source, view), limitOverAt(trigger, view));
  const dueAt = afterReturnedLimits(earliest, trigger.source, ledger.attempts);
  return isInterval
    ? { kind: 'interval', key: `${trigger.id} ${at}`, reset: null, dueAt }
    : { kind: 'reset', key: `reset ${at}`, reset: at, dueAt };
}

function errorDue(trigger: Trigger, ledger: Ledger, view: View): Due | null {
  const session = sessionOf(trigger, view);
  if (!trigger.onError || session?.reason !== 'error' || session.errorKind !== 'passing') return null;
  // The errors that a run's own tries meet belong to that run.
  const isTakenUp = ledger.attempts.some(
    (run) => run.uid === trigger.uid && (run.endedAt === null || run.retryAt !== null),
  );
  if (isTakenUp || trigger.handledErrors.includes(session.key)) return null;
  const key = `error ${session.key} ${trigger.armedAt}`;
  return { kind: 'error', key, reset: null, dueAt: Date.parse(session.since) + FIRST_RETRY };
}

/** The earliest new run that a trigger's choices call for. */
export function dueOf(trigger: Trigger, ledger: Ledger, view: View, now: number): Due | null {
  const [timed, error] = [timedDue(trigger, ledger, view, now), errorDue(trigger, ledger, view)];
  return timed && error ? (timed.dueAt <= error.dueAt ? timed : error) : (timed ?? error);
}

export const retryDue = (trigger: Trigger, { id, tries, reset, retryAt }: Run, view: View): Due => ({
  kind: 'retry',
  key: `retry ${id} ${tries}`,
  reset,
  dueAt: Math.max(retryAt ?? 0, limitOverAt(trigger, view)),
});

export const intervalOf = (trigger: Pick<Trigger, 'hours'>): number => Math.round(trigger.hours * HOUR);

export function passError(trigger: Trigger, turn: string): void {
  if (trigger.onError && !trigger.handledErrors.includes(turn))
    trigger.handledErrors = [...trigger.handledErrors, turn].slice(-REMEMBERED);
}

/** Moves a trigger past a reset or a slot, and past every other that it missed. */
export function pass(trigger: Trigger, { kind, reset }: Due, now: number): void {
  trigger.promised = null;
  if (kind !== 'reset' && kind !== 'interval') return;
  trigger.passedAt = now;
  if (reset !== null) trigger.handled = [...trigger.handled, reset].slice(-REMEMBERED);
  const interval = intervalOf(trigger);
  trigger.awaited = reset === null ? now + interval - ((now - (trigger.awaited ?? now)) % interval) : null;
}
