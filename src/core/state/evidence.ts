import type { Reason, Surface } from '../snapshot.ts';
import type { OpenCall, TurnStatus } from './turn.ts';

/** Unknown is never gone. */
export type Liveness = 'alive' | 'gone' | 'unknown';

/** What the CLI says that it is doing. `abandoned`: it holds a turn that an earlier process left open. */
export type LiveStatus = 'busy' | 'idle' | 'approval' | 'question' | 'abandoned';

export interface Live {
  liveness: Liveness;
  pid: number | null;
  /** For a process that is gone, the last that it said. */
  status: LiveStatus | null;
  statusSince: number | null;
  /** The status was inferred from the process table rather than reported. */
  inferred?: boolean;
  /** When its process began. */
  startedAt?: number | null;
  /** A call that the records do not show. It holds a finished turn open. */
  call?: OpenCall;
  /** Whether background commands still run, where the CLI says so. */
  hasShells?: boolean;
  dialogOpen?: boolean;
  /** It works for another session, although its records do not say so. Empty where that one is not known. */
  parent?: string;
}

export const NO_SIGNAL: Live = { liveness: 'unknown', pid: null, status: null, statusSince: null };
export const GONE: Live = { ...NO_SIGNAL, liveness: 'gone' };

/** The session itself, or one of its subagents. */
export interface Actor {
  turn: TurnStatus | null;
  live: Live;
  /** A subagent's. */
  name?: string | null;
  /** A subagent that runs as a CLI of its own. */
  isTeammate?: boolean;
}

/** What the operating system says of a quiet session's process. */
export interface Vitals {
  isSuspended?: boolean;
  /** Whether a reply still reaches it: `unasked` while that could be found out, and absent where it cannot. */
  traffic?: 'unasked' | 'flowing' | 'none';
  /** When bytes were last seen to arrive. */
  heardAt?: number;
}

export interface Evidence extends Actor {
  subagents: Actor[];
  vitals?: Vitals;
  surface: Surface;
  /** When its file last changed; null without one, or with an empty one. */
  modifiedAt: number | null;
  /** What this run last showed. */
  shown: { reason: Reason; key: string } | null;
  /** This run has seen it at work. */
  seenWorking: boolean;
  /** The conversation went on in another session, or its process went on to another conversation. */
  replaced: boolean;
  /** When this run last saw it at a prompt, or woke from sleep while it worked. */
  pausedUntil: number | null;
}
