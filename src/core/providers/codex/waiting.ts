import { asFields } from '../../json.ts';
import { mayHaveStartedAfter, type ProcessInfo, surelyStartedAfter } from '../../processes.ts';
import type { LiveStatus } from '../../state/evidence.ts';
import type { OpenCall, TurnStatus } from '../../state/turn.ts';

/** Children that are there whether or not a command runs: the host of scripts, and on Windows that of a console. */
const HOSTS = /codex-code-mode-host|\b(?:conhost|openconsole)\.exe/i;
/** Processes named like Codex that run no thread. */
const HELPERS = /codex-code-mode-host|codex-(?:windows-sandbox|command-runner)|app-server (?:proxy|daemon)/i;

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

/** The daemon is worth asking about a turn that may be dead, or a call: an MCP server can ask under any policy. */
export const isInDoubt = (turn: TurnStatus, holderStart: number | null): boolean =>
  holderStart === null ||
  startedAfter(holderStart, turn) ||
  turn.calls.some(({ kind }) => kind === 'tool' || kind === 'guarded');

/** Where the holder of a file cannot be asked for: whether that process could be running the thread's turn. */
export const mayRun = ({ command, startedAt }: ProcessInfo, turn: TurnStatus | null | undefined): boolean =>
  !HELPERS.test(command) && !(turn && !turn.ending && startedAfter(startedAt, turn));

/** While a daemon runs, it has the threads of every terminal that was started with no flag. */
export const leavesThreadsToDaemon = ({ command }: ProcessInfo): boolean =>
  command.includes('--managed-daemon') || !/ (?:-|exec\b|e\b|review\b|app-server|mcp-server)/.test(command);

/** Each shell quotes a command in its own way. */
const bare = (command: string): string => ` ${command.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;

/** A shell can replace itself with the last part of its command. */
function runsCommand(commandLine: string, command: string): boolean {
  const parts = [command, command.split(/&&|\|\||;/).at(-1) ?? ''].map(bare);
  return parts.some((part) => part.trim() !== '' && bare(commandLine).includes(part));
}

/**
 * Older children are background commands and MCP servers. Where a new one can belong to something else as well,
 * as on Windows or beside another thread, only its command line tells.
 */
export function isRunning(call: OpenCall, descendants: ProcessInfo[], hasOtherChildren: boolean): boolean {
  const canMatch = call.command !== undefined || call.asks?.kind === 'edit';
  return descendants.some(
    ({ command, startedAt }) =>
      !HOSTS.test(command) &&
      (runsCommand(command, call.command ?? '') ||
        (!(hasOtherChildren && canMatch) && mayHaveStartedAfter(startedAt, call.at))),
  );
}
