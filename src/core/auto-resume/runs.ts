import { isSkip, mayPass, type Obstacle } from '../messages/obstacles.ts';
import { HOUR, MINUTE } from '../time.ts';
import { type Due, FIRST_RETRY, pass, passError, SAME_RESET } from './schedule.ts';
import { openingOf } from './title.ts';
import type { Ledger, Run, Trigger } from './trigger.ts';

const HISTORY_PER_TRIGGER = 20;
const HISTORY = 500;
export const MAX_FAILURES = 3;
const RETRY_FOR = HOUR;
export const LONGEST_RETRY_WAIT = 15 * MINUTE;

export const isOpen = (run: Run): boolean => run.endedAt === null;

export const triedAt = (run: Run): number => run.retriedAt ?? run.startedAt;

export const isFailure = ({ outcome, retryAt }: Run): boolean =>
  retryAt === null && ['not-sent', 'denied', 'error', 'unknown'].includes(outcome);

export const triggerOf = (ledger: Ledger, { triggerId }: Run): Trigger | undefined =>
  ledger.triggers.find(({ id }) => id === triggerId);

/** A trigger's run that waits to be tried again. */
export const retryOf = (ledger: Ledger, { id }: Trigger): Run | undefined =>
  ledger.attempts.find((run) => run.triggerId === id && run.retryAt !== null);

export const openRunOf = (ledger: Ledger, uid: string): Run | undefined =>
  ledger.attempts.find((run) => run.uid === uid && isOpen(run));

/** What each try starts from. */
const untried = (): Omit<
  Run,
  keyof Trigger | 'triggerId' | 'kind' | 'opening' | 'reset' | 'startedAt' | 'tries' | 'retriedAt' | 'triedFor'
> => ({
  ...{ retryAt: null, endedAt: null, route: null, outcome: 'sending', obstacle: null, resumed: false, haltedAt: null },
  ...{ detail: null, isErrorPassing: false, denied: [], resetsAt: null, goalPaused: false, stopAsked: false },
  ...{ overdueAt: null, cutOff: null, process: null, before: null, leftAt: null },
});

export function newRun(id: string, trigger: Trigger, now: number, due: Due | null = null): Run {
  const { provider, source, sessionId, uid, title, cwd } = trigger;
  const kind = due === null || due.kind === 'retry' ? 'manual' : due.kind;
  return {
    ...{ id, triggerId: trigger.id, provider, source, sessionId, uid, title, cwd },
    ...{
      kind,
      opening: openingOf(trigger.message),
      reset: due?.reset ?? null,
      startedAt: now,
      tries: 1,
      retriedAt: null,
      triedFor: 0,
    },
    ...untried(),
  };
}

/** No try or wait is longer by itself, so the rest was spent asleep. */
const timeAwake = (from: number, to: number): number => Math.min(Math.max(0, to - from), LONGEST_RETRY_WAIT);

const triedForBy = (run: Run, endedAt: number): number => run.triedFor + timeAwake(triedAt(run), endedAt);

/** A wait counts as it was planned, so that a sleep or a closed app uses up none of the hour. */
export function nextTry(run: Run, now: number): Run {
  const endedAt = run.endedAt ?? now;
  const triedFor = triedForBy(run, endedAt) + timeAwake(endedAt, run.retryAt ?? now);
  return { ...run, ...untried(), tries: run.tries + 1, retriedAt: now, triedFor };
}

export const blockedBy = (obstacle: Obstacle, now: number, detail: string | null = null): Partial<Run> => ({
  route: null,
  outcome: isSkip(obstacle) ? 'skipped' : 'not-sent',
  obstacle,
  detail,
  endedAt: now,
});

/** The runs that sent a trigger's message to its session, from its own last one on. Other prompts are the user's. */
export function sentSinceLastRun(ledger: Ledger, trigger: Trigger): Run[] {
  const sent = ledger.attempts.filter((run) => run.uid === trigger.uid && run.triggerId !== '' && run.route !== null);
  const last = sent.findLastIndex(({ triggerId }) => triggerId === trigger.id);
  return last < 0 ? [] : sent.slice(last);
}

/** The model has produced nothing, no message can be pending, and the cause may be gone soon. */
function mayYetWork(run: Run): boolean {
  if (run.kind === 'manual' || run.kind === 'reply' || run.resumed) return false;
  if (run.obstacle) return mayPass(run.obstacle);
  // A clock that is ahead of the server's meets the limit that has just lifted.
  if (run.outcome === 'limited') return (run.resetsAt ?? Infinity) <= triedAt(run) + SAME_RESET;
  return run.outcome === 'error' && run.isErrorPassing;
}

function retryTimeOf(run: Run, trigger: Trigger, endedAt: number): number | null {
  const giveUpAt = Math.min(endedAt + RETRY_FOR - triedForBy(run, endedAt), trigger.endsAt ?? Infinity);
  const isWanted = trigger.enabled || trigger.pausedBy === 'runs';
  if (!isWanted || !mayYetWork(run) || endedAt >= giveUpAt) return null;
  return Math.min(endedAt + Math.min(FIRST_RETRY * 2 ** (run.tries - 1), LONGEST_RETRY_WAIT), giveUpAt);
}

/** Draws the consequences of a try that has ended: another try, or the count of failures. */
function conclude(ledger: Ledger, run: Run): void {
  const trigger = triggerOf(ledger, run);
  if (!trigger || run.endedAt === null) return;
  run.retryAt = retryTimeOf(run, trigger, run.endedAt);
  if (run.kind !== 'manual' && !run.resumed && run.leftAt !== null) {
    for (const each of ledger.triggers) if (each.uid === run.uid) passError(each, run.leftAt);
  }
  // Such an error is what the trigger is there for, and the cap on runs bounds it.
  const isExpected = run.resumed && run.isErrorPassing && trigger.onError;
  if (isFailure(run) && !isExpected) trigger.failures += 1;
  else if (run.resumed) trigger.failures = 0;
  if (trigger.enabled && trigger.failures >= MAX_FAILURES)
    Object.assign(trigger, { enabled: false, pausedBy: 'failures' });
}

/** Stores a run, or its next try in its place, and trims the history. */
export function record(ledger: Ledger, run: Run): void {
  const runs = [...ledger.attempts.filter(({ id }) => id !== run.id), run];
  const own = runs.filter(({ triggerId }) => triggerId === run.triggerId);
  // The count of runs is measured from it, however many skips have followed.
  const lastSent = own.findLast(({ route }) => route !== null);
  const old = new Set([...own.slice(0, -HISTORY_PER_TRIGGER), ...runs.slice(0, -HISTORY)]);
  ledger.attempts = runs.filter((each) => !old.has(each) || isOpen(each) || each.retryAt !== null || each === lastSent);
}

/** Counts a run before it starts, so that no crash can lift the cap. */
function countRun(trigger: Trigger, userHasSpoken: boolean): void {
  trigger.runs = userHasSpoken ? 1 : trigger.runs + 1;
  if (trigger.runs >= trigger.maxRuns) Object.assign(trigger, { enabled: false, pausedBy: 'runs' });
}

interface Start {
  /** Null for a run that the user asked for. */
  due: Due | null;
  /** The session's key. */
  turn: string | null;
  userHasSpoken: boolean;
}

/** Writes down a try before anything is sent. */
export function beginRun(ledger: Ledger, trigger: Trigger, run: Run, { due, turn, userHasSpoken }: Start): void {
  const now = triedAt(run);
  for (const each of ledger.triggers.filter(({ uid }) => uid === run.uid)) {
    // A reset is spent for every trigger of the session that waited for it.
    if (due && (each === trigger || (due.kind === 'reset' && each.awaited === due.reset && each.mode !== 'interval')))
      pass(each, due, now);
    if (due && turn !== null) passError(each, turn);
    if (run.route !== null) each.promised = null;
  }
  if (run.route !== null) {
    for (const other of ledger.attempts) if (other.uid === run.uid) other.retryAt = null;
    const isCounted = run.tries > 1 && (trigger.lastFiredAt ?? 0) >= run.startedAt;
    if (!due) trigger.runs = 0;
    else if (!isCounted) countRun(trigger, userHasSpoken);
    trigger.lastFiredAt = now;
  } else run.leftAt = turn;
  record(ledger, run);
  conclude(ledger, run);
}

/** Null if the try had already ended, so that only one process counts and tells each ending. */
export function updateRun(ledger: Ledger, id: string, change: Partial<Run>): Run | null {
  const run = ledger.attempts.find((candidate) => candidate.id === id);
  if (!run || !isOpen(run)) return null;
  Object.assign(run, change);
  conclude(ledger, run);
  // Its trigger was deleted while it went on.
  if (!isOpen(run) && run.triggerId !== '' && !triggerOf(ledger, run))
    ledger.attempts = ledger.attempts.filter((other) => other !== run);
  return run;
}
