import type { ProviderId } from '../snapshot.ts';
import type { Message, Plain } from './message.ts';
import type { Obstacle } from './obstacles.ts';

export type RunEnding =
  | 'ended'
  | 'goal-paused'
  | 'lingered'
  | 'approval'
  | 'question'
  | 'denied'
  | 'stopped'
  | 'error'
  | 'limited'
  | 'silent'
  | 'stored'
  | 'unknown';

/** A time is written with its day where that is not the day of `now`. */
interface Timed {
  at: number;
  now: number;
}

type When = { mode: 'after-reset' | 'every-reset' | 'interval' | 'on-error'; onError: boolean };

/** Times are epoch milliseconds, and durations milliseconds. */
export interface AutoResumeMessages {
  'auto-resume': Plain;
  obstacle: { obstacle: Obstacle; provider: ProviderId; program: string; folder: string; isWindows: boolean };

  'bad-interval': { mostHours: number };
  'bad-trigger-length': { mostHours: number };
  'bad-run-count': { most: number };
  'bad-trigger-choice': { name: string };
  'message-too-long': { most: number };
  'message-has-nul': Plain;
  'message-empty': Plain;
  'too-many-triggers': { most: number };
  'no-such-trigger': { name: string };
  'several-triggers': { name: string; ids: string[] };
  'no-longer-limited': Plain;
  'session-on-host': { host: string };
  'cannot-resume-agent': { provider: ProviderId };
  'consent-missing': Plain;
  'trigger-gone': Plain;
  'no-run-going': Plain;
  'cannot-stop-run': { pid: number | null };
  'triggers-unreadable': { path: string; cause: Message };

  'trigger-schedule': When & { interval: number };
  'trigger-waits': When & { provider: ProviderId };
  'trigger-ends-first': Timed;
  'trigger-will-not-run': { cause: Message };
  'trigger-off': Plain;
  'trigger-time-over': Plain;
  'paused-after-runs': { runs: number };
  'paused-after-failures': { failures: number };
  'next-run-at': Timed;
  'next-try-at': Timed;
  'run-due-now': Plain;
  /** `isSure` is false while something stands in the way. */
  'resumes-at': Timed & { isSure: boolean };
  'resumes-at-reset': { isSure: boolean };
  'resumes-after': When & { isSure: boolean };
  resuming: Plain;
  'kept-awake': { sessions: number; until: number | null; now: number };

  delivery: { way: 'command' | 'input' | 'queue' | 'keys' | 'wake' | 'not-while-open' | 'none' };
  'continues-by-itself': { provider: ProviderId };
  'next-reset-unknown': { provider: ProviderId };
  'this-reset-unknown': Plain;
  'reset-passed': Timed;
  'error-not-retried': Plain;
  'approvals-stay-on': Plain;
  'mode-blocks-edits': { mode: string; isClosed: boolean };
  'lid-still-sleeps': Plain;

  'run-sent': Plain;
  'run-going': Timed;
  'run-skipped': { cause: Message };
  'run-not-sent': { cause: Message };
  /** `ran` is null where no model output followed. */
  'run-ended': Timed & { ending: RunEnding; ran: number | null; resetsAt: number | null; tools: string[] };
  'run-to-retry': { last: Message };
  'run-given-up': { last: Message; tries: number };
  'run-and-pause': { summary: Message; pause: Message };
  'reply-not-sent': { cause: Message; isCopied: boolean; hasJumped: boolean };
  'reply-on-host': { host: string };
  'reply-not-one-line': Plain;
  'reply-not-at-prompt': Plain;
  'reply-no-way-in': Plain;

  'resume-title': { provider: ProviderId; project: string; failed: boolean };
  'resume-held-up': Plain;
  'resume-held-up-why': Plain;
  'limit-lifted': { provider: ProviderId };
  'sessions-can-go-on': { count: number; projects: string[] };
}
