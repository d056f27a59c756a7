import { isRequest, type Session } from '../snapshot.ts';
import { type Course, promptsSince } from './course.ts';
import { ABANDONED_AFTER } from './period.ts';
import type { Activity } from './report.ts';
import { uidOf } from './sessions.ts';
import type { Overlay } from './stretches.ts';
import { LONGEST_WORKING_PAUSE } from './turn-log.ts';

export type LiveSession = Pick<Session, 'uid' | 'state' | 'reason' | 'since' | 'open' | 'needsYou' | 'surface'>;

function ongoing(course: Course, live: LiveSession, lastPrompt: number, now: number): [Activity, number] | null {
  const since = Date.parse(live.since);
  if (live.open !== true) return null;
  if (live.state === 'working') return now - course.lastAt <= LONGEST_WORKING_PAUSE ? ['working', course.lastAt] : null;
  // A result that the user has passed over to prompt another session is not being waited on.
  const awaitsReturn = live.reason === 'done' && live.needsYou && live.surface !== 'headless' && since >= lastPrompt;
  return (isRequest(live.reason) || awaitsReturn) && now - since <= ABANDONED_AFTER ? ['waiting', since] : null;
}

/** Carries open sessions from their last record up to now, which their transcripts cannot do. */
export function addPresent(courses: Course[], live: LiveSession[], overlay: Overlay, now: number): void {
  const byUid = new Map(live.map((session) => [session.uid, session]));
  const lastPrompt = promptsSince(courses, now - ABANDONED_AFTER, now).at(-1) ?? 0;
  for (const course of courses) {
    const session = byUid.get(uidOf(course.session));
    course.isGone = session?.open === false;
    const [kind, from = now] = (session && ongoing(course, session, lastPrompt, now)) ?? [];
    if (!kind) continue;
    overlay.add(kind, from, now);
    course.stretches.push({ kind, from, to: now });
  }
}
