import { nameOf } from '../providers/by-id.ts';
import { plainLine, plural, unicodeEscape } from '../text.ts';
import { formatClock, formatDuration } from '../time.ts';
import { MAX_FAILURES } from './ledger.ts';
import { OBSTACLE_WORDS } from './obstacles.ts';
import { intervalOf, type Occasion } from './schedule.ts';
import type { Attempt, Choices, Trigger } from './trigger.ts';

export const LID_WARNING = 'The computer stays awake, but not with its lid closed.';
export const HOSTS_ACT_ALONE =
  'A session on another host takes its trigger there, where `agent-island daemon` runs it.';
export const NOTHING_ACTS = 'Triggers fire only while the app or `agent-island daemon` runs, and neither does now.';

export function describeSchedule(choices: Choices): string {
  if (choices.mode === 'interval') return `Every ${formatDuration(intervalOf(choices))}`;
  return choices.mode === 'every-reset' ? 'After every reset' : 'After a reset, if the limit stopped it';
}

export function describePause({ pausedBy, maxRuns }: Trigger): string {
  if (pausedBy === 'runs') return `Paused after ${plural(maxRuns, 'run')} with no prompt from you`;
  if (pausedBy === 'failures') return `Paused after ${MAX_FAILURES} failures in a row`;
  return pausedBy === 'time' ? 'Off: its time is over' : 'Off';
}

export function describeNext(trigger: Trigger, occasion: Occasion | null, now: number): string {
  if (!trigger.enabled) return describePause(trigger);
  if (occasion) return occasion.dueAt > now ? `Next run at ${formatClock(occasion.dueAt, now)}` : 'Due now';
  return trigger.mode === 'every-reset'
    ? `${nameOf(trigger.provider)}'s next reset is not known yet`
    : 'Waiting for a limit to stop this session';
}

function describeEnding(attempt: Attempt, now: number): string {
  const { outcome, resumed, resetsAt } = attempt;
  const since = `since ${formatClock(attempt.haltedAt ?? now, now)}`;
  if (outcome === 'approval') return `awaiting approval ${since}`;
  if (outcome === 'question') return `awaiting your answer ${since}`;
  if (outcome === 'denied') return `denied tools: ${attempt.denied.map((tool) => plainLine(tool, 60)).join(', ')}`;
  if (outcome === 'stopped') return 'stopped by you';
  if (outcome === 'error') return 'stopped by an error';
  if (outcome === 'limited') {
    const until = resetsAt === null ? 'with no known reset' : `until ${formatClock(resetsAt, now)}`;
    return `${resumed ? 'limited again' : 'still limited'} ${until}`;
  }
  if (outcome === 'ended') return attempt.goalPaused ? 'its goal is still paused' : 'then handed back control';
  const stored =
    attempt.route === 'queue' ? '. The message is stored, and may run when the session is next opened' : '';
  return `outcome unknown, as no model output followed${stored}`;
}

/** Holds none of the CLI's own words, so it is safe on a lock screen. */
export function describeAttempt(attempt: Attempt, now: number): string {
  const { outcome, obstacle, startedAt } = attempt;
  if (obstacle) return `${outcome === 'skipped' ? 'Skipped' : 'Not resumed'}. ${OBSTACLE_WORDS[obstacle]}`;
  if (outcome === 'sending') return 'Sent, and waiting for output';
  if (outcome === 'running') return `Resumed: running since ${formatClock(startedAt, now)}`;
  const ran = formatDuration((attempt.haltedAt ?? attempt.endedAt ?? now) - startedAt);
  const ending = describeEnding(attempt, now);
  return attempt.resumed ? `Resumed: ran ${ran}, ${ending}` : `Not resumed: ${ending}`;
}

/** Unlike `plainLine`, it hides nothing: a command that is shown for approval must be exact. */
export const visible = (text: string): string =>
  text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, unicodeEscape);
