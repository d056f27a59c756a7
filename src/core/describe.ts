import type { AutoContinue, Provider, Reason, Session } from './snapshot.ts';
import { folderName, plainLine } from './text.ts';
import { formatClock, formatDuration } from './time.ts';

export const PROVIDER_NAMES: Record<Provider, string> = { claude: 'Claude Code', codex: 'Codex' };

export const REASON_WORDS: Record<Reason, string> = {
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
};

const AUTO_CONTINUE_WORDS: Record<AutoContinue, string> = {
  armed: 'continues by itself',
  cancelled: 'automatic continue cancelled',
  'needs-enter': 'press Enter to continue',
  'gave-up': 'will not continue by itself',
};

function describeLimit({ resetsAt, autoContinue }: Session, now: number): string {
  const reset = resetsAt === null ? null : Date.parse(resetsAt);
  const when =
    reset === null ? 'reset time unknown' : `${reset > now ? 'resets' : 'lifted at'} ${formatClock(reset, now)}`;
  return [REASON_WORDS.limited, when, autoContinue && AUTO_CONTINUE_WORDS[autoContinue]].filter(Boolean).join(' · ');
}

/** The reason in plain words. Holds nothing from the transcript, so it is safe on a lock screen. */
export function describeReason(session: Session, now: number): string {
  if (session.reason === 'limited') return describeLimit(session, now);
  if (session.reason === 'silent') return `No output for ${formatDuration(now - Date.parse(session.since))}`;
  return REASON_WORDS[session.reason];
}

/** A countdown to the reset, or else the time since the reason began. */
export function describeElapsed(session: Session, now: number): string {
  const untilReset = session.resetsAt === null ? 0 : Date.parse(session.resetsAt) - now;
  return untilReset > 0 ? `in ${formatDuration(untilReset)}` : formatDuration(now - Date.parse(session.since));
}

export const projectOf = (session: Pick<Session, 'cwd'>): string => plainLine(folderName(session.cwd ?? ''));
