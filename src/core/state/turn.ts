import type { AutoContinue } from '../snapshot.ts';
import { HOUR } from '../time.ts';
import type { RateWindow } from '../usage.ts';
import type { Call, Ending, TurnEvent } from './events.ts';

export interface OpenCall extends Call {
  at: number;
  isRunning?: boolean;
  /** The reply that made it is not written yet. */
  isEarly?: boolean;
}

/** The latest turn of one transcript. */
export interface TurnStatus {
  /** It handed control back in the ordinary way. */
  isDone: boolean;
  key: string;
  activityDate: number;
  /** Null when the start lies further back than was read. */
  startedAt: number | null;
  /** The CLI began it by itself. */
  automatic?: boolean;
  /** Null while the turn is open. */
  ending: Ending | null;
  calls: OpenCall[];
  reply: string | null;
  owesAnswer: boolean;
  windingUp: boolean;
  autoContinue: AutoContinue | null;
  windows: RateWindow[];
  /** When the user began a shell command at this limit or error, which still stands. */
  shellSince?: number;
  /** How it has ended, should the CLI exit now. */
  endingAtExit?: Ending;
  budgetUsd?: number;
  /** What was planned at the limit before this turn, for as long as neither the user nor the model has spoken. */
  earlierPlan?: { plan: AutoContinue; resetsAt: number | null };
}

/** The record that an event came from. */
export interface Stamp {
  key: string;
  at: number;
}

const openTurn = ({ key, at }: Stamp, startedAt: number | null): TurnStatus => ({
  isDone: false,
  key,
  activityDate: at,
  startedAt,
  ending: null,
  calls: [],
  reply: null,
  owesAnswer: false,
  windingUp: false,
  autoContinue: null,
  windows: [],
});

/** A server can go on refusing after the reset that it names, as when this clock is ahead of its own. */
const LATE_LIFT = HOUR;

/** When the last of the spent windows resets. */
function blockedUntil(windows: RateWindow[], at: number): number | null {
  const resets = windows.filter((window) => window.usedPercent >= 100 && window.resetsAt > at);
  return resets.length > 0 ? Math.max(...resets.map((window) => window.resetsAt)) : null;
}

function endingOf(turn: TurnStatus, event: TurnEvent & { kind: 'end' }, at: number): Ending {
  const { ending } = event;
  const resetsAt = ending.resetsAt ?? blockedUntil(turn.windows, at);
  if (event.certainty === 'unconfirmed' && turn.owesAnswer) {
    return resetsAt === null
      ? { reason: 'error', detail: null, resetsAt, note: { code: 'ended-without-answer' } }
      : { reason: 'limited', detail: null, resetsAt };
  }
  if (ending.reason === 'done' && turn.windingUp) {
    return { reason: 'limited', detail: null, resetsAt, note: { code: 'wound-up-early' } };
  }
  // With credit to fall back on, a spent window is reported as a lack of credit.
  if (ending.errorKind === 'credit' && resetsAt !== null) return { reason: 'limited', detail: ending.detail, resetsAt };
  if (ending.reason !== 'limited') return ending;
  return { ...ending, resetsAt: resetsAt ?? blockedUntil(turn.windows, at - LATE_LIFT) };
}

/** The turn after a step of work, or null if the step came too late to belong to it. */
function progressed(turn: TurnStatus | null, reopens: boolean, stamp: Stamp): TurnStatus | null {
  if (!turn) return openTurn(stamp, null);
  // File order is not always time order.
  if (!turn.ending) return { ...turn, key: stamp.key, activityDate: Math.max(turn.activityDate, stamp.at) };
  if (turn.shellSince !== undefined) return openTurn(stamp, turn.shellSince);
  return reopens ? { ...openTurn(stamp, turn.startedAt), automatic: turn.automatic, windingUp: turn.windingUp } : null;
}

export const wasCutShort = (turn: TurnStatus | null): boolean =>
  turn?.ending?.reason === 'limited' || turn?.ending?.reason === 'error';

function started(
  turn: TurnStatus | null,
  { automatic, shell }: TurnEvent & { kind: 'start' },
  stamp: Stamp,
): TurnStatus {
  if (turn && shell && wasCutShort(turn)) return { ...turn, shellSince: stamp.at };
  const calls = turn?.calls.filter(({ isEarly, at }) => isEarly && at >= stamp.at) ?? [];
  const plan = automatic ? turn?.autoContinue : null;
  const earlierPlan = plan ? { plan, resetsAt: turn?.ending?.resetsAt ?? null } : undefined;
  // A turn that meets the same limit does not always give the figures again.
  const windows = turn?.ending?.reason === 'limited' ? turn.windows : [];
  return { ...openTurn(stamp, stamp.at), automatic, calls, earlierPlan, windows };
}

function withOutput(turn: TurnStatus, event: TurnEvent & { kind: 'output' }, at: number): TurnStatus {
  const made = event.calls.map((call): OpenCall => {
    const early = turn.calls.find(({ id, isEarly }) => isEarly && id === call.id);
    return early ? { ...call, at: early.at, isRunning: true } : { ...call, at };
  });
  const stillOpen = turn.calls.filter(({ id, isEarly }) =>
    isEarly ? !made.some((call) => call.id === id) : event.reply === turn.reply,
  );
  const spoken = { ...turn, owesAnswer: false, earlierPlan: undefined, endingAtExit: undefined };
  return { ...spoken, calls: [...stillOpen, ...made], reply: event.reply };
}

function withRunning(turn: TurnStatus, call: Call, at: number): TurnStatus {
  const calls = turn.calls.some(({ id }) => id === call.id)
    ? turn.calls.map((open) => (open.id === call.id ? { ...open, at, isRunning: true } : open))
    : [...turn.calls, { ...call, at, isRunning: true, isEarly: true }];
  return { ...turn, calls };
}

function finished(turn: TurnStatus, event: TurnEvent & { kind: 'end' }, { key, at }: Stamp): TurnStatus {
  const ending = endingOf(turn, event, at);
  const settled = { ...turn, calls: [], shellSince: undefined };
  const isSameStop = ending.reason === turn.ending?.reason && ending.resetsAt === turn.ending.resetsAt;
  if (turn.shellSince !== undefined && (isSameStop || ending.reason === 'done' || ending.reason === 'interrupted'))
    return settled;
  // The CLI does not repeat its plan when background work meets the same limit.
  const { earlierPlan } = turn;
  const stillHolds = earlierPlan?.plan === 'cancelled' || earlierPlan?.resetsAt === ending.resetsAt;
  const autoContinue = turn.autoContinue ?? (stillHolds ? (earlierPlan?.plan ?? null) : null);
  return { ...settled, key, activityDate: at, ending, isDone: ending.reason === 'done', autoContinue };
}

/** An exit with no reason of its own leaves the turn open, which is a crash. */
function exited(turn: TurnStatus, spentUsd: number): TurnStatus {
  const isSpent = spentUsd >= (turn.budgetUsd ?? Infinity);
  const ending = turn.endingAtExit ?? (isSpent && { reason: 'done', detail: null, resetsAt: null });
  if (turn.ending || !ending) return turn;
  return finished(turn, { kind: 'end', certainty: 'weak', ending }, { key: turn.key, at: turn.activityDate });
}

export function advance(turn: TurnStatus | null, event: TurnEvent, stamp: Stamp): TurnStatus | null {
  switch (event.kind) {
    case 'start':
      return started(turn, event, stamp);
    case 'running':
      return withRunning(turn ?? openTurn(stamp, null), event.call, stamp.at);
    case 'output': {
      const next = progressed(turn, event.reopens, stamp);
      return next ? withOutput(next, event, stamp.at) : turn;
    }
    case 'input': {
      const next = progressed(turn, event.reopens, stamp);
      if (!next) return turn;
      return { ...next, calls: next.calls.filter((call) => !event.answers.includes(call.id)), owesAnswer: true };
    }
    case 'end':
      if (event.certainty === 'weak' && (!turn || turn.ending)) return turn;
      return finished(turn ?? openTurn(stamp, null), event, stamp);
    case 'wind-up':
      return turn && { ...turn, windingUp: true };
    case 'may-exit':
      if (!turn || turn.ending || turn.activityDate >= (event.since ?? Infinity)) return turn;
      return { ...turn, endingAtExit: event.ending };
    case 'budget':
      return turn && { ...turn, budgetUsd: event.usd };
    case 'exit':
      return turn && exited(turn, event.spentUsd);
    case 'auto-continue':
      return turn && { ...turn, autoContinue: event.plan };
    case 'usage':
      return turn && { ...turn, windows: event.windows };
    default:
      return turn;
  }
}
