import type { Session } from './snapshot.ts';
import { plainLine } from './text.ts';

const NAMED_MATCHES = 5;

/** The one session that the user means: by its id, the start of its id, or part of its title. */
export function pickSession(sessions: Session[], wanted: string): Session {
  const words = wanted.trim().normalize().toLowerCase();
  const ways: ((session: Session) => boolean)[] = [
    ({ id, uid }) => id.toLowerCase() === words || uid === wanted,
    ({ id }) => id.toLowerCase().startsWith(words),
    ({ title }) => title.normalize().toLowerCase() === words,
    ({ title }) => title.normalize().toLowerCase().includes(words),
  ];
  const matches = (words && ways.map((way) => sessions.filter(way)).find((found) => found.length > 0)) || [];
  const [only] = matches;
  if (!only) throw new Error(`No session matches "${plainLine(wanted)}". \`agent-island status\` lists them.`);
  if (matches.length === 1) return only;
  const isOneId = matches.every(({ id }) => id === only.id);
  const names = matches.slice(0, NAMED_MATCHES).map(({ id, uid }) => (isOneId ? uid : id));
  throw new Error(`"${plainLine(wanted)}" matches ${matches.length} sessions. Name one of: ${names.join(', ')}`);
}
