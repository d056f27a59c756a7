import { parseFields } from '../json.ts';
import { adapterOf, resumerOf } from '../providers/by-id.ts';
import { isRequest, type ProviderId, type Session } from '../snapshot.ts';
import { MINUTE } from '../time.ts';
import { isMidTurn } from './plan.ts';
import type { Report } from './resumer.ts';
import { limitResetOf } from './schedule.ts';
import type { Attempt } from './trigger.ts';

/** How long a message may take to show in the transcript. */
const PATIENCE = 2 * MINUTE;

/** What a transcript has gained since an attempt. */
export interface Trail {
  prompts: number;
  /** Model output that followed the first prompt. */
  output: boolean;
  goalWentOn: boolean;
}

export const EMPTY_TRAIL: Trail = { prompts: 0, output: false, goalWentOn: false };

export function extendTrail(trail: Trail, provider: ProviderId, line: string): Trail {
  const record = parseFields(line.trim()) ?? {};
  let { prompts, output, goalWentOn } = trail;
  for (const event of adapterOf(provider).eventsOf(record, false)) {
    if (event.kind === 'output') output ||= prompts === 1;
    else if (event.kind === 'start' && event.automatic) goalWentOn = true;
    else if (event.kind === 'start') prompts += 1;
  }
  return { prompts, output, goalWentOn: goalWentOn || resumerOf(provider).endsGoal?.(record) === true };
}

interface Evidence {
  session: Session | undefined;
  trail: Trail;
  /** Of our own process, for as long as it runs the turn; null where there is none or it is not known. */
  alive: boolean | null;
  report: Report;
}

type Verdict = Pick<Attempt, 'outcome'> & Partial<Attempt>;

function endingOf(attempt: Attempt, { session, trail, report }: Evidence): Verdict {
  // After another prompt, the session's state is no longer that of our turn.
  const own = trail.prompts === 1 ? session : undefined;
  const haltedAt = own ? Date.parse(own.since) : null;
  if (attempt.stopAsked || own?.reason === 'interrupted') return { outcome: 'stopped', haltedAt };
  if (own?.reason === 'limited') return { outcome: 'limited', haltedAt, resetsAt: limitResetOf(own) };
  if (own?.reason === 'error') return { outcome: 'error', haltedAt, detail: own.detail };
  if (report.error !== null) return { outcome: 'error', haltedAt, detail: report.error };
  if (own?.reason === 'crashed') return { outcome: 'error', haltedAt, detail: 'The CLI ended in mid-turn' };
  if (report.denied.length > 0) return { outcome: 'denied', haltedAt, denied: report.denied };
  return { outcome: trail.output ? 'ended' : 'unknown', haltedAt };
}

/** Where an open attempt stands. Only the transcript can show that a session was resumed: an exit code cannot. */
export function judge(attempt: Attempt, evidence: Evidence, now: number): Verdict {
  const { session, trail, alive } = evidence;
  const resumed = trail.output;
  const going: Verdict = { outcome: resumed ? 'running' : 'sending', resumed, haltedAt: null };
  if (alive) return going;

  const isOurTurn = session && trail.prompts === 1 && session.key !== attempt.before?.key;
  // What we started may have been only a launcher, which the CLI outlives.
  if (isOurTurn && (alive === null || session.open)) {
    const { reason, since } = session;
    if (isRequest(reason)) return { outcome: reason as 'approval' | 'question', resumed, haltedAt: Date.parse(since) };
    if (isMidTurn(session)) return going;
  }
  const mayStillShow = alive === null && !isOurTurn && trail.prompts <= 1;
  if (mayStillShow && Math.abs(now - attempt.startedAt) < PATIENCE) return going;

  const goalPaused = resumed && attempt.before?.hasGoal === true && !trail.goalWentOn;
  return { ...endingOf(attempt, evidence), resumed, goalPaused, endedAt: now };
}
