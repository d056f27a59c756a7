import { isRequest, type Session } from '../snapshot.ts';
import { KINDS } from './digest.ts';
import { ABANDONED_AFTER } from './period.ts';
import { uidOf } from './sessions.ts';
import { isStart, isStop, type Timeline, userActionsIn } from './timeline.ts';
import { LONGEST_WORKING_PAUSE } from './turn-log.ts';

export type LiveSession = Pick<
  Session,
  'uid' | 'state' | 'reason' | 'since' | 'resetsAt' | 'open' | 'needsYou' | 'surface'
>;

export const isBlocked = ({ reason, open }: LiveSession): boolean => isRequest(reason) && open !== false;

function carryOn(timeline: Timeline, live: LiveSession, userActions: number[], now: number): void {
  const { stretches, edges, lastAt } = timeline;
  const since = Date.parse(live.since);
  const latest = edges.at(-1);
  // An agent that waits out a limit by itself may write nothing of it in the transcript.
  if (live.reason === 'limited' && latest && isStart(latest.kind) && since >= latest.at)
    edges.push({
      ...latest,
      kind: KINDS.limited,
      at: since,
      resetsAt: Date.parse(live.resetsAt ?? '') || 0,
      place: null,
    });
  const last = edges.at(-1);
  if (isBlocked(live)) {
    timeline.askingSince = since;
    stretches.add('waiting', since, now);
  } else if (live.state === 'working') {
    timeline.askingSince = null;
    if (live.open && now - lastAt <= LONGEST_WORKING_PAUSE) stretches.add('working', lastAt, now);
  } else if (last && isStop(last.kind)) {
    if (live.open ?? live.surface !== 'headless')
      stretches.add('stopped', last.at, Math.min(now, last.at + ABANDONED_AFTER));
  } else if (live.reason === 'done' && live.open && live.needsYou && live.surface !== 'headless') {
    // A result that the user passes over for another session is no longer being waited on.
    const back = userActions.find((at) => at > since) ?? now;
    stretches.add('waiting', since, Math.min(back, since + ABANDONED_AFTER));
  }
}

/** Carries open sessions from their last record up to now, which their transcripts cannot do. */
export function addPresent(timelines: Timeline[], live: Map<string, LiveSession>, now: number): void {
  if (live.size === 0) return;
  const userActions = userActionsIn(timelines, 0, now);
  for (const timeline of timelines) {
    const session = live.get(uidOf(timeline.session));
    timeline.isGone = session?.open === false;
    if (session) carryOn(timeline, session, userActions, now);
  }
}
