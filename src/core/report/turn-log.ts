import type { TurnEvent } from '../state/events.ts';
import { DEFAULT_THRESHOLDS } from '../state/thresholds.ts';
import { advance, type TurnStatus, wasCutShort } from '../state/turn.ts';
import { MINUTE, SECOND } from '../time.ts';
import { KINDS, MOMENT, MOMENT_WIDTH } from './digest.ts';

/** A shorter pause within a turn is work, whatever its cause. */
export const PAUSE = MINUTE;
/** A longer one may be sleep, a hang or an approval that left no record, and counts as nothing. */
export const LONGEST_WORKING_PAUSE = DEFAULT_THRESHOLDS.commandAllowanceSeconds * SECOND;

export interface TurnLogState {
  turn: TurnStatus | null;
  lastAt: number;
  asksUser: boolean;
  isHeadless: boolean;
  /** When the open turn began, if it follows a stop and the model has said nothing yet. */
  tryingSince?: number;
}

/** A limit that names its reset only in words, and the cell that awaits the time. */
interface UnreadReset {
  cell: number;
  words: string;
  at: number;
}

/** Follows one transcript's turns, and writes down when they worked, asked and ended. */
export class TurnLog {
  readonly unreadResets: UnreadReset[] = [];

  constructor(
    readonly moments: number[],
    private readonly state: TurnLogState = { turn: null, lastAt: 0, asksUser: false, isHeadless: false },
  ) {}

  get lastAt(): number {
    return this.state.lastAt;
  }

  get isOpen(): boolean {
    return this.state.turn?.ending === null;
  }

  get isAsking(): boolean {
    const { turn, asksUser, isHeadless } = this.state;
    const blocks = (kind: string): boolean =>
      kind === 'question' || kind === 'approval' || (kind === 'guarded' && asksUser);
    return !isHeadless && turn?.calls.some(({ kind }) => blocks(kind)) === true;
  }

  /** Without the words of calls and endings. */
  save(): TurnLogState {
    const { turn } = this.state;
    if (!turn) return this.state;
    const calls = turn.calls.map(({ id, kind, at, isEarly }) => ({ id, kind, at, isEarly, detail: '' }));
    const ending = turn.ending && { reason: turn.ending.reason, resetsAt: turn.ending.resetsAt, detail: null };
    return { ...this.state, turn: { ...turn, calls, ending } };
  }

  /** The open turn was still going at this time. */
  reach(at: number, wasAsking = false): void {
    const pause = at - this.state.lastAt;
    if (pause <= 0) return;
    if (pause > PAUSE && (wasAsking || this.isAsking)) this.moments.push(KINDS.asking, this.state.lastAt, at, 0);
    else if (pause <= LONGEST_WORKING_PAUSE) this.addWork(this.state.lastAt, at);
    this.state.lastAt = at;
  }

  addWork(from: number, to: number): void {
    const until = this.moments.length - MOMENT_WIDTH + MOMENT.until;
    if (this.lastKind() === KINDS.work && this.moments[until] === from) this.moments[until] = to;
    else this.moments.push(KINDS.work, from, to, 0);
  }

  approve(callId: string, at: number): void {
    const { turn, lastAt, isHeadless } = this.state;
    if (at - lastAt > PAUSE && turn?.calls.some(({ id }) => id === callId)) this.reach(at, !isHeadless);
  }

  /** Steps went by unread, and with them the results of any open call. */
  forgetCalls(): void {
    if (this.state.turn) this.state.turn.calls = [];
    this.state.tryingSince = undefined;
  }

  learn(asksUser: boolean | null | undefined, surface: string | null | undefined): void {
    this.state.asksUser = asksUser ?? this.state.asksUser;
    if (surface) this.state.isHeadless = surface === 'headless';
  }

  /** `turnKey` is needed only for a start, and `place` is that of the event's record. */
  take(event: TurnEvent, at: number, turnKey: number, place: number): void {
    const before = this.state.turn;
    const turn = advance(before, event, { key: '', at });
    if (!turn || turn === before) return;
    // Such as a command that the user runs at a limit, which still stands.
    if (turn.ending && turn.ending === before?.ending) {
      this.state.turn = turn;
      return;
    }
    if (event.kind === 'start') this.state.tryingSince = wasCutShort(before) ? at : undefined;
    else if (event.kind === 'output' && !event.isBlank) this.state.tryingSince = undefined;
    const isStep = event.kind === 'output' || event.kind === 'input';
    if (event.kind === 'start' || (isStep && !this.isOpen)) {
      const byUser = event.kind === 'start' && !event.automatic && !this.state.isHeadless;
      if (isStep && this.wasNoEnd(at)) this.takeBackEnd();
      else {
        this.moments.push(byUser ? KINDS.prompt : KINDS.automatic, at, 0, turnKey);
        this.state.lastAt = at;
      }
    }
    // A weak end can be written long after the fact, when a dead session is reopened.
    const isOnTime = event.kind === 'end' && this.isOpen && (event.certainty !== 'weak' || at - this.lastAt <= PAUSE);
    if (isStep || isOnTime) this.reach(at);
    this.state.turn = turn;
    if ((event.kind !== 'end' && event.kind !== 'exit') || !turn.ending) return;
    const { reason, resetsAt, detail } = turn.ending;
    if (reason === 'limited' && resetsAt === null && detail) {
      this.unreadResets.push({ cell: this.moments.length + MOMENT.until, words: detail, at });
    }
    this.state.lastAt = Math.max(this.lastAt, at);
    this.moments.push(KINDS[reason], reason === 'error' ? this.takeBackTry(at) : at, resetsAt ?? 0, place);
  }

  /** A CLI can spend minutes on a server that is still down. That is no work, so the stop goes on from the turn's start. */
  private takeBackTry(endedAt: number): number {
    const { moments } = this;
    const since = this.state.tryingSince;
    if (since === undefined) return endedAt;
    while (this.lastKind() === KINDS.work && (moments.at(MOMENT.at - MOMENT_WIDTH) ?? 0) >= since)
      moments.length -= MOMENT_WIDTH;
    return since;
  }

  private lastKind(): number | undefined {
    return this.moments[this.moments.length - MOMENT_WIDTH];
  }

  /** The lines of one closing reply each end the turn, and so does each failed try that the CLI repeats at once. */
  private wasNoEnd(at: number): boolean {
    const kind = this.lastKind();
    return (kind === KINDS.done || kind === KINDS.error || kind === KINDS.limited) && at - this.lastAt <= PAUSE;
  }

  private takeBackEnd(): void {
    this.moments.length -= MOMENT_WIDTH;
    if ((this.unreadResets.at(-1)?.cell ?? -1) >= this.moments.length) this.unreadResets.pop();
  }
}
