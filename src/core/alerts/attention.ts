import { isRequest, type Session, STATE_OF } from '../snapshot.ts';

/** What a session means to the user, in the order that lists show. */
export const ATTENTIONS = [
  'request',
  'stop',
  'result',
  /** An unseen result or stop that is no longer fresh. */
  'faded',
  /** A script's own run has failed, which is the script's business first. */
  'failed-run',
  'working',
  /** A stop that a trigger or the CLI itself will take up. */
  'will-resume',
  'open',
  'earlier',
] as const;
export type Attention = (typeof ATTENTIONS)[number];

const willResume = ({ reason, autoContinue, trigger }: Session): boolean =>
  (reason === 'limited' && autoContinue === 'armed') || (STATE_OF[reason] === 'stalled' && Boolean(trigger?.resumesAt));

/** A headless run that a script started, and no trigger. */
export const isScripted = ({ surface, trigger }: Session): boolean => surface === 'headless' && !trigger?.startedTurn;

export function attentionOf(session: Session): Attention {
  const { state, reason, needsYou, open } = session;
  if (state === 'working') return 'working';
  if (willResume(session)) return 'will-resume';
  if (!needsYou) return open ? 'open' : 'earlier';
  if (isRequest(reason)) return 'request';
  if (STATE_OF[reason] === 'stalled' && reason !== 'limited' && isScripted(session)) return 'failed-run';
  if (state === 'idle') return 'faded';
  return state === 'stalled' ? 'stop' : 'result';
}

export const GROUPS = ['needs-you', 'working', 'will-resume', 'open', 'earlier'] as const;
export type Group = (typeof GROUPS)[number];

export function groupOf(session: Session): Group {
  const attention = attentionOf(session);
  return GROUPS.find((group) => group === attention) ?? 'needs-you';
}

/** Names one piece of news: a stall and the later end of the same turn are two. */
export const newsOf = (session: Session): string => `${session.reason} ${session.key}`;

export const isSameNews = (a: Session, b: Session): boolean => a.uid === b.uid && newsOf(a) === newsOf(b);

/** A request needs the user for as long as it is open, seen or not. */
export const canDismiss = (session: Session): boolean => session.needsYou && !isRequest(session.reason);

/** `seen` holds the news that the user last saw of each session, by `uid`. */
export const applySeen = (session: Session, seen: Readonly<Record<string, unknown>>): Session =>
  canDismiss(session) && seen[session.uid] === newsOf(session) ? { ...session, needsYou: false } : session;
