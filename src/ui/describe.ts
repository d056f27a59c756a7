import type { Session } from '../core/snapshot.ts';
import type { Words } from './i18n/words.ts';

/** When a limit lifts, and what the CLI means to do then. */
export function describeReset({ sessions }: Words, { resetsAt, autoContinue }: Session, now: number): string {
  const reset = resetsAt === null ? null : Date.parse(resetsAt);
  const when =
    reset === null ? sessions.resetUnknown : (reset > now ? sessions.resetsAt : sessions.liftedAt)(reset, now);
  return [when, autoContinue && sessions.autoContinue[autoContinue]].filter(Boolean).join(' · ');
}

/** The reason in plain words. Holds nothing from the transcript, so it is safe on a lock screen. */
export function describeReason(words: Words, session: Session, now: number): string {
  if (session.reason === 'limited') return `${words.sessions.reasons.limited} · ${describeReset(words, session, now)}`;
  if (session.reason === 'silent') return words.sessions.silentFor(now - Date.parse(session.since));
  return words.sessions.reasons[session.reason];
}

/** What goes on beside the turn or after it. It can hold names from the transcript. */
export function describeBackground({ sessions }: Words, { background, state }: Session, now: number): string | null {
  if (!background) return null;
  const { shells, subagents, wakesAt } = background;
  const parts = [
    subagents.length > 0 && sessions.subagentsAtWork(subagents),
    shells > 0 && sessions.shellsRunning(shells),
    wakesAt !== null && state !== 'working' && sessions.wakesAt(Date.parse(wakesAt), now),
  ];
  return parts.filter(Boolean).join(' · ') || null;
}

/** Puts our own words where a session has none from its agent: a title, and its `note` in the detail. */
export function worded(words: Words, session: Session): Session {
  if (session.title !== '' && session.note === null) return session;
  const detail = [session.detail, session.note && words.say(session.note)].filter(Boolean).join(' · ') || null;
  return { ...session, title: session.title || words.sessions.untitled, detail, note: null };
}
