import type { AutoContinue } from '../snapshot.ts';
import type { RateWindow } from '../usage.ts';
import type { Call, Ending, TurnEvent } from './events.ts';

export interface OpenCall extends Call {
  at: number;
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
  return ending.reason === 'limited' ? { ...ending, resetsAt } : ending;
}

/** The turn after a step of work, or null if the step came too late to belong to it. */
function progressed(turn: TurnStatus | null, reopens: boolean, stamp: Stamp): TurnStatus | null {
  if (!turn) return openTurn(stamp, null);
  // File order is not always time order.
  if (!turn.ending) return { ...turn, key: stamp.key, activityDate: Math.max(turn.activityDate, stamp.at) };
  return reopens ? { ...openTurn(stamp, turn.startedAt), automatic: turn.automatic, windingUp: turn.windingUp } : null;
}

export function advance(turn: TurnStatus | null, event: TurnEvent, stamp: Stamp): TurnStatus | null {
  switch (event.kind) {
    case 'start':
      return { ...openTurn(stamp, stamp.at), automatic: event.automatic };
    case 'output': {
      const next = progressed(turn, event.reopens, stamp);
      if (!next) return turn;
      const stillOpen = event.reply === next.reply ? next.calls : [];
      const calls = [...stillOpen, ...event.calls.map((call) => ({ ...call, at: stamp.at }))];
      return { ...next, calls, reply: event.reply, owesAnswer: false };
    }
    case 'input': {
      const next = progressed(turn, event.reopens, stamp);
      if (!next) return turn;
      return { ...next, calls: next.calls.filter((call) => !event.answers.includes(call.id)), owesAnswer: true };
    }
    case 'end': {
      if (event.certainty === 'weak' && (!turn || turn.ending)) return turn;
      const before = turn ?? openTurn(stamp, null);
      const ending = endingOf(before, event, stamp.at);
      return { ...before, key: stamp.key, activityDate: stamp.at, ending, isDone: ending.reason === 'done', calls: [] };
    }
    case 'wind-up':
      return turn && { ...turn, windingUp: true };
    case 'auto-continue':
      return turn && { ...turn, autoContinue: event.plan };
    case 'usage':
      return turn && { ...turn, windows: event.windows };
    default:
      return turn;
  }
}
