import { type ProviderId, sessionUid } from '../snapshot.ts';
import type { Digest } from './digest.ts';
import type { SessionName } from './report.ts';

export interface Transcript {
  provider: ProviderId;
  source: string;
  id: string;
  path: string;
  createdAt: number;
  digest: Digest;
}

/** A session's own files, oldest first, and those of its subagents. */
export interface SessionFiles {
  provider: ProviderId;
  source: string;
  id: string;
  cwd: string | null;
  own: Transcript[];
  subagents: Transcript[];
  all: Transcript[];
}

export const uidOf = ({ source, id }: SessionFiles): string => sessionUid(source, id);

export function identityOf(session: SessionFiles): Omit<SessionName, 'title'> {
  const { provider, id, cwd } = session;
  return { provider, id, uid: uidOf(session), cwd };
}

export const cellsIn = (sessions: SessionFiles[], rows: 'responses' | 'moments'): number =>
  sessions.reduce((sum, { all }) => all.reduce((cells, { digest }) => cells + digest[rows].length, sum), 0);

const DEEPEST_SUBAGENT = 16;

/** Oldest first, so that history which a fork copied belongs to the session that it came from. */
export function sessionsOf(transcripts: Transcript[]): SessionFiles[] {
  const sorted = transcripts.toSorted((a, b) => a.createdAt - b.createdAt || (a.path < b.path ? -1 : 1));
  const parents = new Map<string, string>();
  for (const { id, digest } of sorted) if (digest.parent) parents.set(id, digest.parent);
  const sources = new Map<string, Map<string, SessionFiles>>();
  const sessions: SessionFiles[] = [];
  for (const transcript of sorted) {
    const { provider, source, digest } = transcript;
    let id = digest.parent || transcript.id;
    for (let depth = 0; depth < DEEPEST_SUBAGENT && parents.has(id); depth++) id = parents.get(id) as string;
    const known = sources.get(source) ?? new Map<string, SessionFiles>();
    sources.set(source, known);
    let session = known.get(id);
    if (!session) {
      session = { provider, source, id, cwd: null, own: [], subagents: [], all: [] };
      known.set(id, session);
      sessions.push(session);
    }
    (digest.parent === null ? session.own : session.subagents).push(transcript);
    session.all.push(transcript);
    session.cwd = session.own[0]?.digest.cwd ?? session.cwd ?? digest.cwd;
  }
  return sessions;
}
