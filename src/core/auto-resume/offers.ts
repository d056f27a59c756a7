import type { Message } from '../messages/message.ts';
import { isRequest, type Session, STATE_OF } from '../snapshot.ts';
import { MINUTE } from '../time.ts';
import type { Board, RunRow, TriggerRow } from './board.ts';
import { limitResetOf } from './schedule.ts';

const WITH_THE_RESET = 2 * MINUTE;

const isReachable = ({ host, archived, movedTo }: Session): boolean => host === null && !archived && !movedTo;

/** The reset that a row offers to resume at; null where a trigger would not fire for it. */
export function offeredReset(session: Session, now: number): number | null {
  const reset = limitResetOf(session) ?? 0;
  return reset > now && isReachable(session) && session.autoContinue !== 'cancelled' ? reset : null;
}

/** Whether it has work that a limit or an error could stop, or has stopped. */
export const isUnderWay = (session: Session, now: number): boolean =>
  STATE_OF[session.reason] === 'working' || isRequest(session.reason) || (limitResetOf(session) ?? 0) > now;

/** The sessions to offer for the night, with those under way first. */
export function nightCandidates(sessions: Session[], now: number): Session[] {
  const listed = sessions.filter((session) => !session.archived && !session.movedTo);
  const rest = listed.filter((session) => !isUnderWay(session, now) && (session.open || session.needsYou));
  return [...listed.filter((session) => isUnderWay(session, now)), ...rest];
}

/** What a session's row says and offers. */
export interface RowOffers {
  /** The run that is going. */
  going: RunRow | null;
  /** The trigger that will fire first, or else one that waits for a cause. */
  trigger: TriggerRow | null;
  /** A trigger that would have fired, and will not. */
  barred: TriggerRow | null;
  /** How the latest run ended, for as long as that is news. */
  ended: RunRow | null;
  /** "Cancel" would call something off. */
  canCancel: boolean;
  resumeAt: number | null;
  canResumeNow: boolean;
}

export function rowOffersOf(board: Board | null, session: Session, now: number): RowOffers {
  const own = board?.triggers.filter(({ uid }) => uid === session.uid) ?? [];
  const dueAt = ({ next }: TriggerRow): number => (next.kind === 'run' ? next.due.dueAt : Number.MAX_VALUE);
  const armed = own
    .filter(({ next }) => next.kind === 'run' || next.kind === 'waiting')
    .sort((a, b) => dueAt(a) - dueAt(b));
  const trigger = armed[0] ?? null;
  const last = board?.latestRuns.find(({ uid }) => uid === session.uid);
  const going = last?.endedAt === null && last.isAnnounced ? last : null;
  const isAtRest = !going && !isUnderWay({ ...session, resetsAt: null }, now);
  // The box in which a reply was typed has said why it was not sent.
  const isTold = last?.outcome === 'skipped' || (last?.kind === 'reply' && last.outcome === 'not-sent');
  const isNews = last?.endedAt && last.endedAt >= (session.turnStartedAt ?? session.since) && !isTold;
  const ended =
    isNews && isAtRest && (last.failed || last.retryAt || (session.needsYou && last.kind !== 'reply')) ? last : null;
  const { reason } = session;
  const reset = limitResetOf(session);
  const isStopped =
    reason === 'error' ||
    reason === 'crashed' ||
    (reset !== null && reset <= now) ||
    (ended?.failed === true && ended.kind !== 'reply');
  const isTakenUp = own.some(({ next }) => next.kind === 'run' && next.due.kind !== 'interval');
  return {
    ...{ going, trigger, ended },
    barred: (!trigger && own.find(({ next }) => next.kind === 'no-run' && next.due?.kind === 'reset')) || null,
    canCancel: trigger !== null && trigger.madeBy !== 'user',
    resumeAt: going || isTakenUp || trigger?.nextRunAt ? null : offeredReset(session, now),
    canResumeNow: isAtRest && isStopped && isReachable(session) && (reset ?? 0) <= now,
  };
}

/** The row names its session's `reset` already, so a run that comes with it needs no time of its own. */
export function describeArmed(trigger: TriggerRow, reset: number | null, now: number): Message {
  const { next, mode, onError, obstacle, confirmation } = trigger;
  const isSure = !obstacle && !confirmation;
  if (next.kind !== 'run') return { code: 'resumes-after', mode, onError, isSure };
  const { kind, dueAt } = next.due;
  if (dueAt <= now) return { code: 'resuming' };
  if (kind === 'retry') return { code: 'next-try-at', at: dueAt, now };
  return reset !== null && dueAt - reset < WITH_THE_RESET
    ? { code: 'resumes-at-reset', isSure }
    : { code: 'resumes-at', at: dueAt, now, isSure };
}

/** `keepers` are the armed triggers that keep the machine awake. */
export function describeAwake(keepers: TriggerRow[], now: number): Message {
  const hopeful = keepers.filter(({ next }) => next.kind !== 'no-run');
  const end = Math.max(...keepers.map(({ endsAt }) => (endsAt ? Date.parse(endsAt) : Number.POSITIVE_INFINITY)));
  return {
    code: 'kept-awake',
    sessions: new Set((hopeful.length > 0 ? hopeful : keepers).map(({ uid }) => uid)).size,
    until: Number.isFinite(end) ? end : null,
    now,
  };
}

/** Its agent takes no message while the session is open, whatever the user does short of closing it. */
export const isBarredWhileOpen = ({ obstacle }: TriggerRow): boolean =>
  obstacle?.code === 'obstacle' && obstacle.obstacle === 'open-second-writer';

/** Its turn is over, so a message would start the next. */
export const canReply = ({ reason, archived, movedTo }: Session): boolean =>
  (reason === 'done' || reason === 'interrupted' || reason === 'closed') && !archived && !movedTo;
