import { failure } from '../messages/message.ts';
import type { Session } from '../snapshot.ts';
import { plainLine } from '../text.ts';
import { HOUR } from '../time.ts';
import { isOpen, openRunOf, retryOf } from './runs.ts';
import { intervalOf } from './schedule.ts';
import type { Choices, Ledger, Trigger } from './trigger.ts';

const MAX_TRIGGERS = 100;

const armed = (choices: Choices, now: number) =>
  ({
    enabled: true,
    pausedBy: null,
    armedAt: now,
    passedAt: now,
    awaited: choices.mode === 'interval' ? now + intervalOf(choices) : null,
    endsAt: choices.forHours === null ? null : now + choices.forHours * HOUR,
    handledErrors: [],
    promised: null,
    runs: 0,
    failures: 0,
  }) satisfies Partial<Trigger>;

export function newTrigger(id: string, session: Session, choices: Choices, now: number): Trigger {
  const { provider, source, uid, title, cwd } = session;
  return {
    ...{ id, provider, source, sessionId: session.id, uid, title, cwd },
    ...choices,
    ...armed(choices, now),
    ...{ madeBy: 'user', isFromSettings: false, confirmed: false, lastFiredAt: null, handled: [] },
  };
}

export function addTrigger(ledger: Ledger, trigger: Trigger): void {
  if (ledger.triggers.length >= MAX_TRIGGERS) throw failure({ code: 'too-many-triggers', most: MAX_TRIGGERS });
  ledger.triggers.push(trigger);
}

/** With its history. A run that is going is left to finish, and is forgotten then. */
export function removeTrigger(ledger: Ledger, { id }: Trigger): void {
  ledger.triggers = ledger.triggers.filter((trigger) => trigger.id !== id);
  ledger.attempts = ledger.attempts.filter((run) => run.triggerId !== id || isOpen(run));
}

/** By the start of its own id or of its session's. */
export function findTrigger(ledger: Ledger, name: string): Trigger {
  const start = name.trim().toLowerCase();
  const matches = ledger.triggers.filter(
    ({ id, sessionId }) => start !== '' && (id.startsWith(start) || sessionId.toLowerCase().startsWith(start)),
  );
  const [match] = matches;
  if (!match) throw failure({ code: 'no-such-trigger', name: plainLine(name) });
  if (matches.length === 1) return match;
  throw failure({ code: 'several-triggers', name: plainLine(name), ids: matches.map(({ id }) => id) });
}

/** Switching off also calls off a try that was to come, even where the trigger had paused itself. */
export function setEnabled(ledger: Ledger, trigger: Trigger, enabled: boolean, now: number): void {
  if (enabled) return void (trigger.enabled || Object.assign(trigger, armed(trigger, now)));
  Object.assign(trigger, { enabled, pausedBy: null, promised: null });
  const retry = retryOf(ledger, trigger);
  if (retry) retry.retryAt = null;
}

/** A confirmation covers the command that it showed, and no other. A trigger that the user changes becomes their own. */
export function withChoices(trigger: Trigger, choices: Choices, now: number): Trigger {
  const changed = (...names: (keyof Choices)[]): boolean => names.some((name) => trigger[name] !== choices[name]);
  return {
    ...trigger,
    ...choices,
    ...(changed(...(Object.keys(choices) as (keyof Choices)[])) && { madeBy: 'user', promised: null }),
    ...(trigger.enabled && changed('mode', 'hours', 'forHours') && armed(choices, now)),
    confirmed: trigger.confirmed && !changed('message', 'skipApprovals'),
  };
}

export function moveTrigger(ledger: Ledger, trigger: Trigger, index: number): void {
  ledger.triggers.splice(ledger.triggers.indexOf(trigger), 1);
  ledger.triggers.splice(Math.max(0, index), 0, trigger);
}

/** Hands a session's triggers and history to its row under another account. A run that is going ends where it began. */
export function moveToAccount(ledger: Ledger, from: string, { uid, source }: Session): void {
  if (openRunOf(ledger, from)) return;
  for (const run of ledger.attempts) if (run.uid === from) run.uid = uid;
  // A confirmation was for a command that names the other account.
  for (const trigger of ledger.triggers)
    if (trigger.uid === from) Object.assign(trigger, { uid, source, isFromSettings: false, confirmed: false });
}
