import { isRequest, type Session } from '../snapshot.ts';
import type { TurnEvent } from '../state/events.ts';
import { MINUTE } from '../time.ts';
import { isMidTurn } from './plan.ts';
import type { Report } from './resumer.ts';
import { triedAt } from './runs.ts';
import { limitResetOf } from './schedule.ts';
import type { Run } from './trigger.ts';

/** How long a message may take to show in the session's records. */
const PATIENCE = 2 * MINUTE;
/** How long a CLI of ours may stay after its turn, take to record the message, and take to get a first reply. */
const MAY_LINGER = 2 * MINUTE;
const MAY_START_FOR = 10 * MINUTE;
const MAY_WAIT_FOR_MODEL = 30 * MINUTE;
/** A machine that has slept through that wait needs a moment to get the reply. */
const LAST_CHANCE = MINUTE;
/** What a CLI prints when it fails for the network or the server before it has recorded anything. */
const PASSING_COMPLAINT =
  /ECONN|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|ENETUNREACH|network|connect|timed out|fetch failed|overload|\b5\d\d\b/i;

/** What a session's records have gained since a try. */
export interface Progress {
  prompts: number;
  /** Model output that followed the first prompt. */
  output: boolean;
  goalWentOn: boolean;
}

export const NO_PROGRESS: Progress = { prompts: 0, output: false, goalWentOn: false };

export function extendProgress(before: Progress, events: TurnEvent[], route: Run['route']): Progress {
  let { prompts, output, goalWentOn } = before;
  for (const event of events) {
    if (event.kind === 'output' && !event.isBlank) output ||= prompts === 1;
    // A shell command of the user's is no prompt.
    if (event.kind !== 'start' || event.shell) continue;
    // The CLI records a plugin's message as a turn that it began by itself.
    if (event.automatic && !(route === 'wake' && prompts === 0)) goalWentOn = true;
    else prompts += 1;
  }
  return { prompts, output, goalWentOn };
}

export interface Evidence {
  session: Session | undefined;
  progress: Progress;
  /** Of our own process, for as long as it runs the turn; null where there is none or it is not known. */
  alive: boolean | null;
  report: Report;
  /** The session has a goal that it has not reached. */
  hasGoal: boolean;
}

type Verdict = Pick<Run, 'outcome'> & Partial<Run>;

function endingOf(run: Run, { session, progress, report }: Evidence): Verdict {
  // After another prompt, the session's state is no longer that of our turn.
  const own = progress.prompts === 1 ? session : undefined;
  const haltedAt = own ? Date.parse(own.since) : null;
  if (run.stopAsked) return { outcome: 'stopped', haltedAt };
  if (run.cutOff === 'silent') return { outcome: 'unknown', haltedAt };
  // A CLI that ends its turn at a refused tool records that as an interruption.
  if (own?.reason === 'interrupted' && report.denied.length === 0) return { outcome: 'stopped', haltedAt };
  if (own?.reason === 'limited') return { outcome: 'limited', haltedAt, resetsAt: limitResetOf(own) };
  if (own?.reason === 'error')
    return { outcome: 'error', haltedAt, detail: own.detail, isErrorPassing: own.errorKind === 'passing' };
  if (report.error !== null) {
    const isErrorPassing = progress.prompts <= 1 && PASSING_COMPLAINT.test(report.error);
    return { outcome: 'error', haltedAt, detail: report.error || null, isErrorPassing };
  }
  if (own?.reason === 'crashed') return { outcome: 'error', haltedAt };
  if (report.denied.length > 0) return { outcome: 'denied', haltedAt, denied: report.denied };
  return { outcome: progress.output ? 'ended' : 'unknown', haltedAt };
}

/** Marks a CLI of ours that has outstayed its turn, or never began one, to be ended. */
function overstay(run: Run, { session, progress }: Evidence, now: number): Partial<Run> {
  const hasBegun = progress.prompts > 0 && session !== undefined && session.key !== run.before?.key;
  if (hasBegun && !isMidTurn(session) && !isRequest(session.reason) && session.reason !== 'crashed') {
    return now - Date.parse(session.since) > MAY_LINGER ? { cutOff: 'lingered' } : {};
  }
  if (progress.output || now - triedAt(run) < (hasBegun ? MAY_WAIT_FOR_MODEL : MAY_START_FOR)) return {};
  const overdueAt = Math.min(run.overdueAt ?? now, now);
  return !hasBegun || now - overdueAt >= LAST_CHANCE ? { cutOff: 'silent' } : { overdueAt };
}

/** Where an open try stands. Only the session's records can show that it was resumed: an exit code cannot. */
export function judge(run: Run, evidence: Evidence, now: number): Verdict {
  const { session, progress, alive } = evidence;
  const resumed = progress.output;
  const going: Verdict = { outcome: resumed ? 'running' : 'sending', resumed, haltedAt: null };
  if (alive) return { ...going, ...(run.cutOff === null && overstay(run, evidence, now)) };

  const isOurTurn = session && progress.prompts === 1 && session.key !== run.before?.key;
  // What we started may have been only a wrapper, which the CLI outlives.
  if (isOurTurn && (alive === null || session.open)) {
    const { reason, since } = session;
    if (reason === 'approval' || reason === 'question')
      return { outcome: reason, resumed, haltedAt: Date.parse(since) };
    if (isMidTurn(session)) return going;
  }
  const mayStillShow = alive === null && !isOurTurn && progress.prompts <= 1;
  if (mayStillShow && Math.abs(now - triedAt(run)) < PATIENCE) return going;

  const goalPaused = resumed && run.before?.hasGoal === true && evidence.hasGoal && !progress.goalWentOn;
  const leftAt = progress.prompts <= 1 && session ? session.key : (run.before?.key ?? null);
  return { ...endingOf(run, evidence), resumed, goalPaused, leftAt, endedAt: now };
}
