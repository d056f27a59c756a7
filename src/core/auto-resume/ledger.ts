import type { Session } from '../snapshot.ts';
import { plainLine, plural } from '../text.ts';
import { HOUR } from '../time.ts';
import { isSkip, type Obstacle } from './obstacles.ts';
import { intervalOf, type Occasion, pass } from './schedule.ts';
import type { Attempt, Choices, Ledger, Trigger } from './trigger.ts';

const MAX_TRIGGERS = 100;
const HISTORY_PER_TRIGGER = 20;
const HISTORY = 500;
export const MAX_FAILURES = 3;

const armed = (choices: Choices, now: number) =>
  ({
    enabled: true,
    pausedBy: null,
    armedAt: now,
    passedAt: now,
    awaited: choices.mode === 'interval' ? now + intervalOf(choices) : null,
    endsAt: choices.forHours === null ? null : now + choices.forHours * HOUR,
    runs: 0,
    failures: 0,
  }) satisfies Partial<Trigger>;

export function newTrigger(id: string, session: Session, choices: Choices, now: number): Trigger {
  const { provider, source, uid, title, cwd } = session;
  const target = { provider, source, sessionId: session.id, uid, title, cwd };
  return { id, ...target, ...choices, ...armed(choices, now), confirmed: false, lastFiredAt: null, handled: [] };
}

export function addTrigger(ledger: Ledger, trigger: Trigger): void {
  if (ledger.triggers.length >= MAX_TRIGGERS) throw new Error(`There can be at most ${MAX_TRIGGERS} triggers`);
  ledger.triggers.push(trigger);
}

/** By the start of its own id or of its session's. */
export function findTrigger(ledger: Ledger, name: string): Trigger {
  const start = name.trim().toLowerCase();
  const matches = ledger.triggers.filter(
    ({ id, sessionId }) => start !== '' && (id.startsWith(start) || sessionId.startsWith(start)),
  );
  const [match] = matches;
  if (!match) throw new Error(`No trigger has the id "${plainLine(name)}"`);
  if (matches.length === 1) return match;
  throw new Error(`"${start}" matches ${plural(matches.length, 'trigger')}: ${matches.map(({ id }) => id).join(', ')}`);
}

export function setEnabled(trigger: Trigger, enabled: boolean, now: number): void {
  if (enabled !== trigger.enabled) Object.assign(trigger, enabled ? armed(trigger, now) : { enabled });
}

/** A confirmation covers the command that it showed, and no other. */
export function withChoices(trigger: Trigger, choices: Choices, now: number): Trigger {
  const changed = (...names: (keyof Choices)[]): boolean => names.some((name) => trigger[name] !== choices[name]);
  return {
    ...trigger,
    ...choices,
    ...(trigger.enabled && changed('mode', 'hours', 'forHours') && armed(choices, now)),
    confirmed: trigger.confirmed && !changed('message', 'skipApprovals'),
  };
}

export function moveTrigger(ledger: Ledger, trigger: Trigger, index: number): void {
  ledger.triggers.splice(ledger.triggers.indexOf(trigger), 1);
  ledger.triggers.splice(Math.max(0, index), 0, trigger);
}

export const isOpen = (attempt: Attempt): boolean => attempt.endedAt === null;

export function newAttempt(id: string, trigger: Trigger, now: number): Attempt {
  const { provider, source, sessionId, uid, title, cwd } = trigger;
  return {
    ...{ id, triggerId: trigger.id, provider, source, sessionId, uid, title, cwd, startedAt: now, endedAt: null },
    ...{ route: null, outcome: 'sending', obstacle: null, resumed: false, haltedAt: null, detail: null, denied: [] },
    ...{ resetsAt: null, goalPaused: false, stopAsked: false, process: null, before: null },
  };
}

export const blockedBy = (obstacle: Obstacle, now: number, detail: string | null = null): Partial<Attempt> => ({
  route: null,
  outcome: isSkip(obstacle) ? 'skipped' : 'not-sent',
  obstacle,
  detail,
  endedAt: now,
});

/** The messages sent to a trigger's session since its last run began. Prompts beyond that many are the user's. */
export function sentSinceLastRun(ledger: Ledger, trigger: Trigger): Attempt[] {
  const sent = ledger.attempts.filter(({ uid, route }) => uid === trigger.uid && route !== null);
  const last = sent.findLastIndex(({ triggerId }) => triggerId === trigger.id);
  return last < 0 ? [] : sent.slice(last);
}

/** Counts a run before it starts, so that no crash can lift the cap. */
function countRun(trigger: Trigger, userHasSpoken: boolean): void {
  trigger.runs = userHasSpoken ? 1 : trigger.runs + 1;
  if (trigger.runs >= trigger.maxRuns) Object.assign(trigger, { enabled: false, pausedBy: 'runs' });
}

export const isFailure = ({ outcome }: Attempt): boolean =>
  ['not-sent', 'denied', 'error', 'unknown'].includes(outcome);

/** Adds an attempt, and returns those that no longer fit in the history. */
function addAttempt(ledger: Ledger, attempt: Attempt): Attempt[] {
  ledger.attempts.push(attempt);
  const own = ledger.attempts.filter(({ triggerId }) => triggerId === attempt.triggerId);
  // The count of runs is measured from it, however many skips have followed.
  const lastSent = own.findLast(({ route }) => route !== null);
  const dropped = [...own.slice(0, -HISTORY_PER_TRIGGER), ...ledger.attempts.slice(0, -HISTORY)].filter(
    (old) => !isOpen(old) && old !== lastSent,
  );
  ledger.attempts = ledger.attempts.filter((kept) => !dropped.includes(kept));
  return dropped;
}

/**
 * Writes down an attempt before anything is sent, and returns those that no longer fit in the history.
 * A run with no occasion is one that the user asked for.
 */
export function beginAttempt(
  ledger: Ledger,
  trigger: Trigger,
  occasion: Occasion | null,
  attempt: Attempt,
  userHasSpoken: boolean,
): Attempt[] {
  if (occasion) pass(trigger, occasion, attempt.startedAt);
  if (attempt.route !== null) {
    trigger.lastFiredAt = attempt.startedAt;
    if (occasion) countRun(trigger, userHasSpoken);
    else trigger.runs = 0;
  }
  countEnding(trigger, attempt);
  return addAttempt(ledger, attempt);
}

function countEnding(trigger: Trigger, attempt: Attempt): void {
  if (isFailure(attempt)) trigger.failures += 1;
  else if (attempt.resumed && !isOpen(attempt)) trigger.failures = 0;
  if (trigger.enabled && trigger.failures >= MAX_FAILURES)
    Object.assign(trigger, { enabled: false, pausedBy: 'failures' });
}

export const triggerOf = (ledger: Ledger, { triggerId }: Attempt): Trigger | undefined =>
  ledger.triggers.find(({ id }) => id === triggerId);

/** Null if the attempt had already ended, so that only one process counts and tells each ending. */
export function updateAttempt(ledger: Ledger, id: string, change: Partial<Attempt>): Attempt | null {
  const attempt = ledger.attempts.find((candidate) => candidate.id === id);
  if (!attempt || !isOpen(attempt)) return null;
  Object.assign(attempt, change);
  const trigger = triggerOf(ledger, attempt);
  if (trigger) countEnding(trigger, attempt);
  return attempt;
}
