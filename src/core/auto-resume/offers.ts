import { isRequest, type Session, STATE_OF } from '../snapshot.ts';
import { plural } from '../text.ts';
import { formatClock } from '../time.ts';
import type { Board, TriggerRow } from './board.ts';
import { limitResetOf } from './schedule.ts';

/** The reset that a row offers to resume at; null where a trigger would not fire for it. */
export function offeredReset(session: Session, now: number): number | null {
  const reset = limitResetOf(session) ?? 0;
  return reset > now && session.host === null && !session.archived && session.autoContinue !== 'cancelled'
    ? reset
    : null;
}

/** Whether it has work that a limit could stop, or has stopped. */
export const isUnderWay = (session: Session, now: number): boolean =>
  STATE_OF[session.reason] === 'working' || isRequest(session.reason) || (limitResetOf(session) ?? 0) > now;

/** The sessions to offer for the night, with those under way first. */
export function nightCandidates(sessions: Session[], now: number): Session[] {
  const listed = sessions.filter((session) => !session.archived);
  const rest = listed.filter((session) => !isUnderWay(session, now) && (session.open || session.needsYou));
  return [...listed.filter((session) => isUnderWay(session, now)), ...rest];
}

/** It is armed, and will not have switched itself off by its next run. */
export const willFire = ({ enabled, nextRunAt, endsAt }: TriggerRow): boolean =>
  enabled && (nextRunAt === null || endsAt === null || nextRunAt <= endsAt);

/** The trigger that speaks for a session on its row: one that runs, else the next to fire, else one that just failed. */
export function triggerOnRow(board: Board | null, { uid, since }: Session): TriggerRow | undefined {
  const own = board?.triggers.filter((trigger) => trigger.uid === uid) ?? [];
  const dueAt = ({ nextRunAt }: TriggerRow): number => (nextRunAt ? Date.parse(nextRunAt) : Number.MAX_VALUE);
  return (
    own.find(({ running }) => running) ??
    own.filter(willFire).sort((a, b) => dueAt(a) - dueAt(b))[0] ??
    own.find((trigger) => standingFailure(trigger, since))
  );
}

/** A failed run is news until the session moves on. */
export function standingFailure({ history: [last] }: TriggerRow, since: string): string | null {
  return last?.failed && (last.endedAt ?? '') >= since ? last.summary : null;
}

export function describeArmed(trigger: TriggerRow, now: number): string {
  if (trigger.running) return trigger.history.find(({ endedAt }) => endedAt === null)?.summary ?? trigger.status;
  if (!trigger.enabled) return trigger.status;
  const verb = trigger.obstacle || trigger.confirmation ? 'Set to resume' : 'Resumes';
  if (trigger.nextRunAt === null) return `${verb} after ${trigger.mode === 'every-reset' ? 'each reset' : 'a limit'}`;
  const dueAt = Date.parse(trigger.nextRunAt);
  return dueAt > now ? `${verb} at ${formatClock(dueAt, now)}` : 'Resuming…';
}

/** `keepers` are the armed triggers that keep the machine awake. */
export function describeAwake(keepers: TriggerRow[], now: number): string {
  if (keepers.length === 0) return 'Awake until the run ends';
  const end = Math.max(...keepers.map(({ endsAt }) => (endsAt ? Date.parse(endsAt) : Number.POSITIVE_INFINITY)));
  const sessions = plural(new Set(keepers.map(({ uid }) => uid)).size, 'session');
  return `Awake for ${sessions}${Number.isFinite(end) ? `, until ${formatClock(end, now)}` : ''}`;
}
