import { isRequest, mostUrgent, type ProviderId, type Session, type State } from '../snapshot.ts';

/** What a provider's mark shows, in the tray, the island and the popover alike. */
export interface Indicator {
  provider: ProviderId;
  state: State;
  /** Prompts that block a turn. */
  count: number;
  /** An unseen result or stop has faded. */
  dot: boolean;
}

/** Names one piece of news: a stall and the later end of the same turn are two. */
export const newsOf = (session: Session): string => `${session.reason} ${session.key}`;

export const isSameNews = (a: Session, b: Session): boolean => a.uid === b.uid && newsOf(a) === newsOf(b);

/** The news that the user last saw of each session, by `uid`. */
type Seen = Readonly<Record<string, unknown>>;

/** A prompt needs the user for as long as it is open, seen or not. */
export const applySeen = (session: Session, seen: Seen): Session =>
  session.needsYou && !isRequest(session.reason) && seen[session.uid] === newsOf(session)
    ? { ...session, needsYou: false }
    : session;

export function indicatorsOf(sessions: Session[], providers: ProviderId[]): Indicator[] {
  return providers.map((provider) => {
    const own = sessions.filter((session) => session.provider === provider);
    const counting = own.filter((session) => session.needsYou || session.state === 'working');
    return {
      provider,
      state: mostUrgent(counting.map((session) => session.state)),
      count: counting.filter((session) => isRequest(session.reason)).length,
      dot: counting.some((session) => session.state === 'idle'),
    };
  });
}

export const GROUPS = ['Needs you', 'Working', 'Earlier'] as const;
export type Group = (typeof GROUPS)[number];

export function groupOf(session: Session): Group {
  if (session.needsYou) return 'Needs you';
  return session.state === 'working' ? 'Working' : 'Earlier';
}
