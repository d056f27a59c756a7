import type { Message } from '../messages/message.ts';
import {
  type AutoContinue,
  type ErrorKind,
  isRequest,
  type Reason,
  type Request,
  STATE_OF,
  type State,
} from '../snapshot.ts';
import { SECOND } from '../time.ts';
import type { Evidence } from './evidence.ts';
import { requestOf } from './request.ts';
import { currentCall, type Situation, situate } from './situation.ts';
import { isInUse } from './succession.ts';
import type { Thresholds } from './thresholds.ts';
import { wasCutShort } from './turn.ts';

/** A goal or a queued message starts the next turn within about 100 ms. */
export const NEXT_TURN = 200;
/** A live signal and the transcript can be up to a second apart. */
export const SIGNAL_LAG = 1200;

export interface Verdict {
  reason: Reason;
  key: string;
  detail: string | null;
  since: number;
  resetsAt: number | null;
  turnStartedAt: number | null;
  note?: Message;
  errorKind?: ErrorKind;
  request?: Request;
  /** Where the turn's own records do not say. */
  autoContinue?: AutoContinue;
  /** The names of the subagents at work. */
  subagents?: string[];
  /** It would be silent, unless a reply is still arriving. */
  awaitsTraffic?: boolean;
  /** While it is at work, when silence counts from. */
  quietFrom?: number;
  /** When the caps begin to count, where that is not `since`. */
  fadesFrom?: number;
  /** How long it must stand before it is shown. */
  settle: number;
  /** The rule that decided, for `explain`. */
  rule: string;
}

type Outcome = Pick<Verdict, 'reason' | 'settle'> & Partial<Verdict>;

function atPrompt({ prompt, call, askedCall, key: turnKey, lastRecord }: Situation): Outcome | undefined {
  if (!prompt) return undefined;
  const { statusSince, inferred } = prompt.actor.live;
  // A request need not write a record, so its own time tells it from the last one.
  const key = statusSince === null ? (call?.id ?? turnKey) : `prompt-${statusSince}`;
  return {
    reason: prompt.reason,
    key,
    request: requestOf(prompt.reason, key, askedCall),
    since: statusSince ?? call?.at ?? lastRecord,
    detail: (askedCall ?? call)?.detail ?? null,
    settle: inferred ? SIGNAL_LAG : NEXT_TURN,
  };
}

function atWork(s: Situation): Outcome {
  const ownCall = currentCall(s);
  const reason = ownCall ? 'tool' : s.hasSubagents ? 'subagents' : 'thinking';
  const isRecorded = s.isOpen || s.hasSubagents;
  // Busy since before the turn's last record is a Stop hook; busy since after it is new work, such as compaction.
  const isSameTurn = isRecorded || (s.live.statusSince ?? 0) <= s.lastRecord;
  const mayBecomePrompt = ownCall?.kind === 'guarded' && s.shown?.reason === 'thinking';
  const since = (isSameTurn ? s.turn?.startedAt : null) ?? s.live.statusSince ?? s.lastRecord;
  return {
    reason,
    key: `work-${since}`,
    quietFrom: s.quietFrom,
    detail: (ownCall ?? s.call)?.detail || null,
    since,
    // Slash commands make the CLI busy for a moment, with no turn.
    settle: isRecorded && !mayBecomePrompt ? 0 : SIGNAL_LAG,
  };
}

function afterTurn({ turn, live, lastRecord, surface, isGone }: Situation): Outcome | undefined {
  if (!turn?.ending) return undefined;
  // An ending from before the CLI came to rest may be the previous turn's; a headless run is about to exit.
  const mayBeStale = live.status === 'idle' && (live.statusSince ?? 0) > turn.activityDate + SIGNAL_LAG;
  const mayExit = turn.isDone && surface === 'headless' && !isGone;
  // A teammate's report starts its lead's next turn.
  const mayGoOn = live.status === 'busy';
  const since = turn.isDone ? lastRecord : turn.activityDate;
  return { ...turn.ending, since, settle: mayBeStale || mayExit || mayGoOn ? SIGNAL_LAG : NEXT_TURN };
}

/** A workflow that meets a limit pauses until the reset. Only its agent's file says so, and the CLI stays busy. */
function pausedAtLimit({ turn, isBusy, hasSubagents, subagents, live, lastRecord }: Situation): Outcome | undefined {
  if (!turn?.isDone || !isBusy || hasSubagents || (live.statusSince ?? 0) > lastRecord) return undefined;
  const last = subagents.find((child) => child.turn?.activityDate === lastRecord)?.turn;
  if (last?.ending?.reason !== 'limited') return undefined;
  return { ...last.ending, key: last.key, autoContinue: 'armed', settle: SIGNAL_LAG };
}

/** Esc before the first byte leaves the turn open in the file, although the CLI came to rest. */
const cameToRest = ({ live, shown, key }: Situation): boolean =>
  live.status === 'idle' || (shown?.key === key && (shown.reason === 'interrupted' || shown.reason === 'closed'));

const diedMidTurn = (s: Situation): boolean => (s.isOpen || s.isBusy) && !cameToRest(s);

const isSilent = (s: Situation): boolean => s.now - s.quietFrom >= s.thresholds.stallAfterSeconds * SECOND;

const isFreshlyWritten = ({ live, modifiedAt, now, thresholds }: Situation): boolean =>
  live.liveness === 'unknown' &&
  live.status !== 'idle' &&
  now - (modifiedAt ?? 0) < thresholds.activeWindowSeconds * SECOND;

/** Only the model's reply arrives over the network, and it is given no longer than a command. */
function receiving(s: Situation): Outcome | undefined {
  const traffic = s.vitals?.traffic ?? 'none';
  const isAllowed = !s.call && s.now - s.quietFrom < s.thresholds.commandAllowanceSeconds * SECOND;
  return isAllowed && traffic !== 'none' ? { ...atWork(s), awaitsTraffic: traffic === 'unasked' } : undefined;
}

function silent({ key, lastRecord, quietFrom, live, thresholds, vitals }: Situation): Outcome {
  const since = Math.max(lastRecord, live.status === 'busy' ? (live.statusSince ?? 0) : 0);
  const fadesFrom = Math.max(quietFrom + thresholds.stallAfterSeconds * SECOND, vitals?.heardAt ?? 0);
  return { reason: 'silent', key: `${key}@${since}`, since, fadesFrom, settle: 0 };
}

function interrupted({ live, lastRecord }: Situation): Outcome {
  return { reason: 'interrupted', since: Math.max(lastRecord, live.statusSince ?? 0), settle: SIGNAL_LAG };
}

const suspended = (s: Situation): Outcome => ({ ...interrupted(s), note: { code: 'suspended' }, settle: 0 });

const closed: Outcome = { reason: 'closed', settle: NEXT_TURN };
const crashed: Outcome = { reason: 'crashed', settle: SIGNAL_LAG };

/** The first rule that gives an outcome decides. */
const RULES: [name: string, apply: (s: Situation) => Outcome | false | undefined][] = [
  ['the conversation or its process has moved on', (s) => s.replaced && !isInUse(s.live) && closed],
  ['a limit or an error outlasts the process', (s) => s.isGone && wasCutShort(s.turn) && afterTurn(s)],
  ['the process is gone and the turn is not over', (s) => s.isGone && diedMidTurn(s) && crashed],
  ['the process is gone', (s) => s.isGone && closed],
  ['a later process holds the open turn', (s) => s.isOpen && s.live.status === 'abandoned' && crashed],
  ['a prompt blocks the turn', atPrompt],
  ['the CLI is at rest in an open turn', (s) => s.isOpen && s.live.status === 'idle' && interrupted(s)],
  ['its process is suspended', (s) => s.isActive && s.vitals?.isSuspended && suspended(s)],
  ['its background work waits for a limit to reset', pausedAtLimit],
  ['no output for long, but a reply may be arriving', (s) => s.isActive && isSilent(s) && receiving(s)],
  ['at work, with no output for too long', (s) => s.isActive && isSilent(s) && silent(s)],
  ['at work', (s) => s.isActive && atWork(s)],
  ['the turn ended', afterTurn],
  ['fresh writes and no turn yet', (s) => isFreshlyWritten(s) && atWork(s)],
];

export function classify(evidence: Evidence, now: number, thresholds: Thresholds): Verdict {
  const situation = situate(evidence, now, thresholds);
  const verdict = (rule: string, outcome: Outcome): Verdict => ({
    rule,
    key: situation.key,
    detail: null,
    resetsAt: null,
    turnStartedAt: evidence.turn?.startedAt ?? null,
    since: situation.lastRecord,
    subagents: situation.subagentNames,
    ...outcome,
  });
  for (const [name, apply] of RULES) {
    const outcome = apply(situation);
    if (outcome) return verdict(name, outcome);
  }
  // A subagent's lock, and a first prompt's signal, both come before their file.
  return verdict('no turn yet', {
    reason: 'new',
    settle: evidence.live.status === 'idle' && !evidence.shown ? 0 : SIGNAL_LAG,
  });
}

/** How loudly to say a verdict now. */
export function stateOf(verdict: Verdict, evidence: Evidence, now: number, thresholds: Thresholds): State {
  const state = STATE_OF[verdict.reason];
  const isAlive = evidence.live.liveness === 'alive';
  const age = (now - (verdict.fadesFrom ?? verdict.since)) / SECOND;
  if (isRequest(verdict.reason)) return isAlive || age < thresholds.attentionWindowSeconds ? state : 'idle';
  if (verdict.reason === 'silent' && !isAlive && !evidence.seenWorking) return 'idle';
  if (state === 'stalled') return age < thresholds.stallCapSeconds ? state : 'idle';
  if (state === 'your-turn') return age < thresholds.needsYouCapSeconds ? state : 'idle';
  return state;
}
