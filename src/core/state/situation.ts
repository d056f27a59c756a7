import type { Reason } from '../snapshot.ts';
import { SECOND } from '../time.ts';
import type { Actor, Evidence } from './evidence.ts';
import { askedCallAmong } from './request.ts';
import type { Thresholds } from './thresholds.ts';
import { type OpenCall, type TurnStatus, wasCutShort } from './turn.ts';

/** The evidence, worked into the few terms that the rules are written in. */
export interface Situation extends Evidence {
  now: number;
  thresholds: Thresholds;
  key: string;
  /** The newest record of the session or a subagent. */
  lastRecord: number;
  isOpen: boolean;
  /** The CLI says that it is at work, and that can be believed. */
  isBusy: boolean;
  isGone: boolean;
  isActive: boolean;
  hasSubagents: boolean;
  subagentNames: string[];
  /** The call that the user would be asked about, or that is running. */
  call: OpenCall | undefined;
  /** The call that the user is asked about, where it can be no other. */
  askedCall: OpenCall | undefined;
  prompt: { reason: Reason; actor: Actor } | undefined;
  /** Silence counts from here. */
  quietFrom: number;
}

const openTurnOf = ({ turn }: Actor): TurnStatus | null => (turn && !turn.ending ? turn : null);

/** Calls run in order, and a subagent's own calls are in its own file. */
export const currentCall = (actor: Actor): OpenCall | undefined =>
  openTurnOf(actor)?.calls.find((call) => call.kind !== 'subagent');

function promptOf(actor: Actor): Situation['prompt'] {
  const { status } = actor.live;
  const kind = currentCall(actor)?.kind;
  // Older releases report a question as a permission prompt.
  if (status === 'approval') return { actor, reason: kind === 'question' ? kind : status };
  if (status === 'question') return { actor, reason: status };
  return status === null && (kind === 'question' || kind === 'approval') ? { actor, reason: kind } : undefined;
}

function withUnrecordedCall(evidence: Evidence): Evidence {
  const { turn, live } = evidence;
  if (!live.call || !turn?.isDone) return evidence;
  return { ...evidence, turn: { ...turn, isDone: false, ending: null, calls: [live.call] } };
}

/** A CLI calls itself busy for as long as it has a teammate in another pane, and can stay so through a limit or an error. */
function isBusyForNothing({ turn, live, subagents }: Evidence, lastRecord: number): boolean {
  const isOwn = ({ turn: theirs }: Actor): boolean => (theirs?.activityDate ?? 0) >= (live.startedAt ?? 0);
  if (turn?.ending && subagents.some((child) => child.isTeammate && isOwn(child))) return true;
  return wasCutShort(turn) && (live.statusSince ?? Infinity) <= lastRecord;
}

export function situate(given: Evidence, now: number, thresholds: Thresholds): Situation {
  const evidence = withUnrecordedCall(given);
  const { turn, live } = evidence;
  // Time at a prompt or asleep is not silence.
  const resumedAt = Math.max(evidence.pausedUntil ?? 0, live.status === 'busy' ? (live.statusSince ?? 0) : 0);
  const quietFrom = (actor: Actor): number => {
    const call = currentCall(actor);
    const allowance = Math.max(thresholds.commandAllowanceSeconds * SECOND, call?.duration ?? 0);
    const commandUntil = call ? Math.max(call.at, resumedAt) + allowance : 0;
    return Math.max(actor.turn?.activityDate ?? 0, resumedAt, Math.min(now, commandUntil));
  };
  // A subagent that was cut off writes no ending, so one that fell silent before this turn is over.
  const isLeftOver = ({ turn: own }: Actor, quiet: number): boolean =>
    (own?.activityDate ?? 0) < (turn?.startedAt ?? 0) && now - quiet >= thresholds.stallAfterSeconds * SECOND;
  // Subagents can outlast Esc, a limit or an error, but only a live signal tells that from being cut off with the turn.
  const mayWork = (child: Actor): boolean =>
    live.status !== 'idle' && (!turn?.ending || turn.isDone || live.status !== null || child.live.liveness === 'alive');
  const working = evidence.subagents.filter(
    (child) =>
      mayWork(child) && openTurnOf(child) && child.live.liveness !== 'gone' && !isLeftOver(child, quietFrom(child)),
  );
  const actors = [evidence, ...working];
  const prompt = actors.map(promptOf).find(Boolean);
  const calls = actors.flatMap((actor) => currentCall(actor) ?? []).sort((a, b) => b.at - a.at);
  const lastRecord = Math.max(...[evidence, ...evidence.subagents].map((actor) => actor.turn?.activityDate ?? 0));
  const isOpen = openTurnOf(evidence) !== null;
  const isBusy = live.status === 'busy' && !isBusyForNothing(evidence, lastRecord);
  // Busy outside any turn is the user's own command, a hook, or another terminal on the same session. None writes as it runs.
  const isUnrecorded = !isOpen && isBusy && working.length === 0;
  const unrecordedUntil = isUnrecorded ? Math.min(now, resumedAt + thresholds.commandAllowanceSeconds * SECOND) : 0;
  const names = [...(turn?.calls ?? []).map(({ subagent }) => subagent), ...working.map(({ name }) => name)];
  return {
    ...evidence,
    now,
    thresholds,
    key: turn?.key ?? '',
    lastRecord: lastRecord || (live.statusSince ?? evidence.modifiedAt ?? now),
    isOpen,
    isBusy,
    isGone: live.liveness === 'gone',
    isActive: isOpen || isBusy || working.length > 0,
    hasSubagents: working.length > 0 || (turn?.calls.some((call) => call.kind === 'subagent') ?? false),
    subagentNames: [...new Set(names.flatMap((name) => name || []))],
    call: prompt && prompt.actor !== evidence ? currentCall(prompt.actor) : calls[0],
    // A subagent with no signal of its own asks through its parent's.
    askedCall:
      prompt &&
      askedCallAmong(
        prompt.reason,
        actors
          .filter((actor) => actor === prompt.actor || (prompt.actor === evidence && actor.live.liveness === 'unknown'))
          .map((actor) => openTurnOf(actor)?.calls ?? []),
      ),
    prompt,
    quietFrom: Math.max(lastRecord, unrecordedUntil, ...actors.map(quietFrom)) || now,
  };
}
