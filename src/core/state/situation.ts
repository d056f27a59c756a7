import type { Reason } from '../snapshot.ts';
import { SECOND } from '../time.ts';
import type { Actor, Evidence } from './evidence.ts';
import { askedCallAmong } from './request.ts';
import type { Thresholds } from './thresholds.ts';
import type { OpenCall, TurnStatus } from './turn.ts';

/** The evidence, worked into the few terms that the rules are written in. */
export interface Situation extends Evidence {
  now: number;
  thresholds: Thresholds;
  key: string;
  /** The newest record of the session or a subagent. */
  lastRecord: number;
  isOpen: boolean;
  isGone: boolean;
  isActive: boolean;
  hasSubagents: boolean;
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

export function situate(evidence: Evidence, now: number, thresholds: Thresholds): Situation {
  const { turn, live } = evidence;
  // Time at a prompt or asleep is not silence.
  const resumedAt = Math.max(evidence.pausedUntil ?? 0, live.status === 'busy' ? (live.statusSince ?? 0) : 0);
  const quietFrom = (actor: Actor): number => {
    const call = currentCall(actor);
    const commandUntil = call ? Math.max(call.at, resumedAt) + thresholds.commandAllowanceSeconds * SECOND : 0;
    return Math.max(actor.turn?.activityDate ?? 0, resumedAt, Math.min(now, commandUntil));
  };
  // A subagent that was cut off writes no ending, so one that fell silent before this turn is over.
  const isLeftOver = ({ turn: own }: Actor, quiet: number): boolean =>
    (own?.activityDate ?? 0) < (turn?.startedAt ?? 0) && now - quiet >= thresholds.stallAfterSeconds * SECOND;
  const mayHaveSubagents = live.status !== 'idle' && (!turn?.ending || turn.isDone);
  const working = evidence.subagents.filter(
    (child) =>
      mayHaveSubagents && openTurnOf(child) && child.live.liveness !== 'gone' && !isLeftOver(child, quietFrom(child)),
  );
  const actors = [evidence, ...working];
  const prompt = actors.map(promptOf).find(Boolean);
  const calls = actors.flatMap((actor) => currentCall(actor) ?? []).sort((a, b) => b.at - a.at);
  const lastRecord = Math.max(...[evidence, ...evidence.subagents].map((actor) => actor.turn?.activityDate ?? 0));
  const isOpen = openTurnOf(evidence) !== null;
  return {
    ...evidence,
    now,
    thresholds,
    key: turn?.key ?? '',
    lastRecord: lastRecord || (live.statusSince ?? evidence.modifiedAt ?? now),
    isOpen,
    isGone: live.liveness === 'gone',
    isActive: isOpen || live.status === 'busy' || working.length > 0,
    hasSubagents: working.length > 0 || (turn?.calls.some((call) => call.kind === 'subagent') ?? false),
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
    quietFrom: Math.max(lastRecord, ...actors.map(quietFrom)) || now,
  };
}
