import { filterBy } from './alerts/filter.ts';
import { placeOf, placeText } from './alerts/place.ts';
import { failure } from './messages/message.ts';
import { projectOf, type Session } from './snapshot.ts';
import { plainLine } from './text.ts';

type Test = (session: Session) => boolean;

const MOST_LISTED = 8;
const SHORTEST_ID = 8;

const comparable = (text: string): string => text.trim().normalize().toLowerCase();
const asPath = (text: string): string => text.replaceAll('\\', '/').replace(/(?<=.)\/$/, '');

function namesOf(session: Session): string[] {
  const { title, cwd, branch, worktree } = session;
  return [title, cwd, projectOf(session), placeOf(session).project, branch, worktree].map((name) =>
    asPath(comparable(name ?? '')),
  );
}

/** The least that can be typed to name this session alone. Ids that begin with a time share their first characters. */
function shortIdOf(session: Session, sessions: Session[]): string {
  for (let length = SHORTEST_ID; length < session.id.length + SHORTEST_ID; length++) {
    const start = session.id.slice(0, length);
    if (!sessions.some((other) => other !== session && other.id.startsWith(start))) return start;
  }
  return session.uid;
}

/** The ways in which a name can fit a session, the closest first: a whole name counts before part of one. */
function waysFor(wanted: string): Test[] {
  const typed = comparable(wanted);
  if (!typed) return [];
  return [
    ({ id, uid }) => id.toLowerCase() === typed || uid === wanted,
    (session) => namesOf(session).includes(asPath(typed)),
    ({ provider }) => provider === typed,
    ({ id }) => id.toLowerCase().startsWith(typed),
    ({ title }) => comparable(title).includes(typed),
    filterBy(wanted),
  ];
}

/** Passes the sessions that a name fits as closely as it fits any of these, including those that are yet to come. */
export function namedAs(sessions: Session[], wanted: string): Test {
  const ways = waysFor(wanted);
  return ways.find((way) => sessions.some(way)) ?? ((session) => ways.some((way) => way(session)));
}

/** Throws if there is none. */
export function sessionsNamed(sessions: Session[], wanted: string): Session[] {
  const named = sessions.filter(namedAs(sessions, wanted));
  if (named.length === 0) throw failure({ code: 'no-session-matches', wanted: plainLine(wanted) });
  return named;
}

/**
 * The one session that the user means, by its id, title, folder or branch.
 * Among several, those that pass `isPreferred` come first, and then those that are open.
 */
export function pickSession(sessions: Session[], wanted: string, isPreferred: Test = () => true): Session {
  const preferences: Test[] = [isPreferred, ({ open }) => open !== false, ({ open }) => open === true];
  const matches = preferences.reduce(
    (found, test) => (found.some(test) ? found.filter(test) : found),
    sessionsNamed(sessions, wanted),
  );
  if (matches.length === 1) return matches[0] as Session;
  const hasSeveralAgents = matches.some(({ provider }) => provider !== matches[0]?.provider);
  const candidates = matches.slice(0, MOST_LISTED).map((session) => ({
    title: plainLine(session.title, 60),
    place: [hasSeveralAgents && session.provider, placeText(session)].filter(Boolean).join(' · '),
    id: shortIdOf(session, sessions),
  }));
  throw failure({ code: 'several-sessions-match', wanted: plainLine(wanted), count: matches.length, candidates });
}
