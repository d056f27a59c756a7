import { failure } from '../messages/message.ts';
import type { Session } from '../snapshot.ts';
import { DAY, HOUR } from '../time.ts';
import { addTrigger, removeTrigger, setEnabled } from './ledger.ts';
import { offeredReset } from './offers.ts';
import { isOpen } from './runs.ts';
import type { ChoicesInput, Ledger, Trigger } from './trigger.ts';

/** Long enough for a computer that sleeps through a weekend. */
const HOURS_PAST_RESET = 72;

/** What a click in the popover asks for: with `awakeHours` the night, else the limit that the session has met. */
export function oneClickChoices(session: Session, awakeHours: number | null, now: number): ChoicesInput {
  if (awakeHours !== null) return { mode: 'after-reset', onError: true, keepAwake: true, forHours: awakeHours };
  const reset = offeredReset(session, now);
  if (reset === null) throw failure({ code: 'no-longer-limited' });
  return { mode: 'after-reset', forHours: Math.ceil((reset - now) / HOUR) + HOURS_PAST_RESET };
}

/** So that nights do not pile up, it takes over its own kind on that session, history and all. Those that ended a week ago go. */
export function addOneClick(ledger: Ledger, added: Trigger, now: number): void {
  const earlier = ledger.triggers.find(({ uid, madeBy }) => uid === added.uid && madeBy === added.madeBy);
  if (earlier) {
    const { id, handled, lastFiredAt } = earlier;
    Object.assign(earlier, added, { id, handled, lastFiredAt });
  }
  for (const other of ledger.triggers) {
    const isRunning = ledger.attempts.some((run) => run.triggerId === other.id && isOpen(run));
    if (other.madeBy !== 'user' && (other.endsAt ?? now) < now - 7 * DAY && !isRunning) removeTrigger(ledger, other);
  }
  if (!earlier) addTrigger(ledger, added);
}

/** Switches triggers off, and leaves no trace of a click that came to nothing. */
function disarm(ledger: Ledger, triggers: Trigger[], now: number): void {
  for (const trigger of triggers) {
    setEnabled(ledger, trigger, false, now);
    const hasHistory = ledger.attempts.some(({ triggerId }) => triggerId === trigger.id);
    if (trigger.madeBy !== 'user' && !hasHistory) removeTrigger(ledger, trigger);
  }
}

const clickedFor = (ledger: Ledger, uids: string[]): Trigger[] =>
  ledger.triggers.filter(({ uid, madeBy }) => madeBy !== 'user' && uids.includes(uid));

/** A row's Cancel undoes what the popover armed, and leaves the user's own triggers alone. */
export const cancelForSession = (ledger: Ledger, uid: string, now: number): void =>
  disarm(ledger, clickedFor(ledger, [uid]), now);

/** "Cancel all" ends whatever keeps the computer awake, and whatever else the popover armed for those sessions. */
export function cancelNight(ledger: Ledger, now: number): void {
  const keepers = ledger.triggers.filter(
    ({ keepAwake, enabled, pausedBy }) => keepAwake && (enabled || pausedBy === 'runs'),
  );
  const clicked = clickedFor(
    ledger,
    keepers.map(({ uid }) => uid),
  );
  disarm(ledger, [...new Set([...keepers, ...clicked])], now);
}
