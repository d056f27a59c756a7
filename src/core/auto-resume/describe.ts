import type { RunEnding } from '../messages/auto-resume.ts';
import type { Message } from '../messages/message.ts';
import type { Obstacle } from '../messages/obstacles.ts';
import type { Session } from '../snapshot.ts';
import { plainLine, unicodeEscape } from '../text.ts';
import { SECOND } from '../time.ts';
import type { Next } from './next.ts';
import { MAX_FAILURES, triedAt } from './runs.ts';
import { intervalOf, type View } from './schedule.ts';
import type { Choices, Run, Target, Trigger } from './trigger.ts';

export const describeObstacle = (
  obstacle: Obstacle,
  { provider, cwd }: Pick<Target, 'provider' | 'cwd'>,
  view: View,
): Message => ({
  code: 'obstacle',
  obstacle,
  provider,
  program: view.programs[provider] ?? provider,
  folder: plainLine(cwd ?? '', 500),
  isWindows: view.isWindows,
});

export const describeSchedule = (choices: Choices): Message => ({
  code: 'trigger-schedule',
  mode: choices.mode,
  onError: choices.onError,
  interval: intervalOf(choices),
});

export function describePause({ pausedBy, runs }: Trigger): Message {
  if (pausedBy === 'runs') return { code: 'paused-after-runs', runs };
  if (pausedBy === 'failures') return { code: 'paused-after-failures', failures: MAX_FAILURES };
  return { code: pausedBy === 'time' ? 'trigger-time-over' : 'trigger-off' };
}

export function describeNext(trigger: Trigger, next: Next, view: View, now: number): Message {
  const { mode, onError, provider, endsAt } = trigger;
  if (next.kind === 'off') return describePause(trigger);
  if (next.kind === 'waiting') return { code: 'trigger-waits', mode, onError, provider };
  if (next.kind === 'no-run') {
    if (now > (endsAt ?? now)) return { code: 'trigger-time-over' };
    return next.why === 'trigger-ended' && endsAt !== null
      ? { code: 'trigger-ends-first', at: endsAt, now }
      : { code: 'trigger-will-not-run', cause: describeObstacle(next.why, trigger, view) };
  }
  const { kind, dueAt } = next.due;
  return dueAt > now
    ? { code: kind === 'retry' ? 'next-try-at' : 'next-run-at', at: dueAt, now }
    : { code: 'run-due-now' };
}

function endingOf({ outcome, route, goalPaused, cutOff }: Run): RunEnding {
  if (outcome === 'ended') return goalPaused ? 'goal-paused' : cutOff ? 'lingered' : 'ended';
  if (outcome === 'approval' || outcome === 'question' || outcome === 'denied') return outcome;
  if (outcome === 'stopped' || outcome === 'error' || outcome === 'limited') return outcome;
  return cutOff === 'silent' ? 'silent' : route === 'queue' ? 'stored' : 'unknown';
}

function describeTry(run: Run, view: View, now: number): Message {
  const { outcome, obstacle, resumed, resetsAt } = run;
  if (obstacle)
    return {
      code: outcome === 'skipped' ? 'run-skipped' : 'run-not-sent',
      cause: describeObstacle(obstacle, run, view),
    };
  if (outcome === 'sending') return { code: 'run-sent' };
  if (outcome === 'running') return { code: 'run-going', at: triedAt(run), now };
  const at = run.haltedAt ?? run.endedAt ?? now;
  const tools = run.denied.map((tool) => plainLine(tool, 60));
  return {
    code: 'run-ended',
    ending: endingOf(run),
    ran: resumed ? Math.max(at - triedAt(run), SECOND) : null,
    at,
    now,
    resetsAt,
    tools,
  };
}

/** Holds none of the CLI's own words. */
export function describeRun(run: Run, view: View, now: number): Message {
  const last = describeTry(run, view, now);
  if (run.retryAt !== null) return { code: 'run-to-retry', last };
  return run.tries > 1 && run.endedAt !== null && !run.resumed
    ? { code: 'run-given-up', last, tries: run.tries }
    : last;
}

/** Why a session can have no trigger on this machine. */
export function refusalOf({ host, provider }: Session, canResume: boolean): Message | null {
  if (host !== null) return { code: 'session-on-host', host };
  return canResume ? null : { code: 'cannot-resume-agent', provider };
}

/** Unlike `plainLine`, it hides nothing: a command that is shown for approval must be exact. */
export const visible = (text: string): string =>
  text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, unicodeEscape);
