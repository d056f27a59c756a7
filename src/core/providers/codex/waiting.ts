import { asFields } from '../../json.ts';
import { mayHaveStartedAfter, type ProcessInfo, surelyStartedAfter } from '../../processes.ts';
import type { LiveStatus } from '../../state/evidence.ts';
import type { OpenCall, TurnStatus } from '../../state/turn.ts';

/** It is a child from the first tool call on, whether or not anything runs. */
const SCRIPT_HOST = 'codex-code-mode-host';

/** `busy` is an active thread that waits for no one. Null for an answer that says nothing we know. */
export function daemonStatusOf(status: unknown): LiveStatus | null {
  const { type, activeFlags } = asFields(status);
  if (type === 'idle' || type === 'systemError') return 'abandoned';
  if (type !== 'active' || !Array.isArray(activeFlags)) return null;
  if (activeFlags.includes('waitingOnApproval')) return 'approval';
  return activeFlags.includes('waitingOnUserInput') ? 'question' : 'busy';
}

/** Reopening after a crash writes nothing, so only the holder's age shows that the open turn is dead. */
export const startedAfter = (holderStart: number | null, turn: TurnStatus): boolean =>
  surelyStartedAfter(holderStart, turn.activityDate);

/** The daemon is worth asking about a call that may be held at a prompt, or a turn that may be dead. */
export const isInDoubt = (turn: TurnStatus, asksUser: boolean, holderStart: number | null): boolean =>
  holderStart === null ||
  startedAfter(holderStart, turn) ||
  (asksUser && turn.calls.some((call) => call.kind === 'tool' || call.kind === 'guarded'));

/** Older children are background commands and MCP servers. */
export const isRunning = (call: OpenCall, descendants: ProcessInfo[]): boolean =>
  descendants.some(
    ({ command, startedAt }) =>
      !command.includes(SCRIPT_HOST) &&
      (mayHaveStartedAfter(startedAt, call.at) || (call.command !== undefined && command.includes(call.command))),
  );
