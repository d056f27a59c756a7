import type { SessionMessages } from '../../../core/messages/sessions.ts';
import type { AutoContinue, Reason } from '../../../core/snapshot.ts';
import type { Format, Sentences } from '../format.ts';

export default ({ clock, count, duration, list }: Format) => ({
  untitled: 'New session',
  reasons: {
    thinking: 'Thinking',
    tool: 'Running',
    subagents: 'Subagents at work',
    done: 'Your turn',
    approval: 'Needs approval',
    question: 'Has a question',
    interrupted: 'Interrupted',
    silent: 'No output',
    limited: 'Usage limit',
    error: 'Stopped by an error',
    crashed: 'Ended mid-turn',
    new: 'Ready',
    closed: 'Closed',
  } satisfies Record<Reason, string>,
  autoContinue: {
    armed: 'continues by itself',
    cancelled: 'automatic continue cancelled',
    'needs-enter': 'press Enter to continue',
    'gave-up': 'will not continue by itself',
  } satisfies Record<AutoContinue, string>,
  resetUnknown: 'reset time unknown',
  resetsAt: (time: number, now: number) => `resets ${clock(time, now)}`,
  liftedAt: (time: number, now: number) => `lifted at ${clock(time, now)}`,
  silentFor: (time: number) => `No output for ${duration(time)}`,
  shellsRunning: (shells: number) => count(shells, { one: '# shell still running', other: '# shells still running' }),
  subagentsAtWork: (names: string[]) => `At work: ${list(names)}`,
  wakesAt: (time: number, now: number) => `Wakes at ${clock(time, now)}`,
  messages: {
    'ended-without-answer': () => 'The turn ended without an answer',
    'wound-up-early': () => 'Wound up early, close to the limit',
    'token-budget-spent': () => 'The token budget is used up',
    'turn-limit-reached': () => 'Reached its limit of turns',
    'plan-offered': () => 'Proposes a plan. Accept it in its terminal',
    'stopped-by-hook': () => 'Stopped by a hook',
    suspended: () => 'Suspended. Run fg in its terminal to go on',
    'thread-ended': ({ status }) => `Its thread ended with status ${status}`,
  } satisfies Sentences<SessionMessages>,
});
