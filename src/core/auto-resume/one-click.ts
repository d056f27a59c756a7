import type { Session } from '../snapshot.ts';
import { DAY, HOUR } from '../time.ts';
import { addTrigger, isOpen, setEnabled } from './ledger.ts';
import { offeredReset } from './offers.ts';
import {
  type Choices,
  type ChoicesInput,
  DEFAULT_MAX_RUNS,
  DEFAULT_MESSAGE,
  type Ledger,
  type Trigger,
} from './trigger.ts';

/** Long enough for a computer that sleeps through a weekend. */
const HOURS_PAST_RESET = 72;

/** What a click in the popover asks for: with `awakeHours` the night, else the limit that the session has met. */
export function oneClickChoices(session: Session, awakeHours: number | null, now: number): ChoicesInput {
  if (awakeHours !== null) return { mode: 'after-reset', keepAwake: true, forHours: awakeHours };
  const reset = offeredReset(session, now);
  if (reset === null) throw new Error('That session no longer waits for a reset.');
  return { mode: 'after-reset', forHours: Math.ceil((reset - now) / HOUR) + HOURS_PAST_RESET };
}

/** It holds nothing that the user wrote, so deleting it loses nothing. */
const isOneClick = ({ mode, forHours, message, maxRuns, skipApprovals }: Choices): boolean =>
  mode === 'after-reset' &&
  forHours !== null &&
  message === DEFAULT_MESSAGE &&
  maxRuns === DEFAULT_MAX_RUNS &&
  !skipApprovals;

/** So that nights do not pile up, it replaces its own kind on that session, and those that ended a week ago. */
export function addOneClick(ledger: Ledger, added: Trigger, now: number): void {
  const isReplaced = (other: Trigger): boolean =>
    isOneClick(other) &&
    !ledger.attempts.some((attempt) => attempt.triggerId === other.id && isOpen(attempt)) &&
    ((other.uid === added.uid && other.keepAwake === added.keepAwake) || (other.endsAt ?? now) < now - 7 * DAY);
  ledger.triggers = ledger.triggers.filter((other) => !isReplaced(other));
  addTrigger(ledger, added);
}

/** Switches triggers off, and leaves no trace of a click that came to nothing. */
export function disarm(ledger: Ledger, ids: string[], now: number): void {
  const named = ledger.triggers.filter(({ id }) => ids.includes(id));
  for (const trigger of named) setEnabled(trigger, false, now);
  const hasHistory = ({ id }: Trigger): boolean => ledger.attempts.some(({ triggerId }) => triggerId === id);
  ledger.triggers = ledger.triggers.filter((each) => !named.includes(each) || !isOneClick(each) || hasHistory(each));
}
