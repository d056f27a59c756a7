import { type Source, sessionUid } from '../snapshot.ts';
import type { Digest } from './digest.ts';
import type { Mark, Project, SessionName } from './report.ts';

/** A file, or one session's rows in a database. */
export interface Transcript {
  source: Source;
  /** Its session's id. A subagent's is its own. */
  id: string;
  /** No other transcript has the same. */
  path: string;
  isSubagent: boolean;
  createdAt: number;
  modifiedAt: number;
  /** One of these two changes whenever the transcript does. */
  size: number;
  changedAt: number;
}

export interface DigestedTranscript {
  transcript: Transcript;
  digest: Digest;
}

/** A session's own transcripts, oldest first, and those of its subagents. */
export interface SessionFiles {
  source: Source;
  id: string;
  cwd: string | null;
  own: DigestedTranscript[];
  subagents: DigestedTranscript[];
  all: DigestedTranscript[];
}

/** What a digest leaves out, and is looked up only for the sessions that are shown. */
export interface Texts {
  titleOf(session: SessionFiles): Promise<string>;
  /** What the record at that place says of why its turn ended. */
  causeAt(transcript: Transcript, place: number): Promise<Mark['detail']>;
  projectAt(cwd: string | null): Project;
}

export const uidOf = ({ source, id }: SessionFiles): string => sessionUid(source.id, id);

export function identityOf(session: SessionFiles, texts: Texts): Omit<SessionName, 'title'> {
  const { source, id, cwd, own } = session;
  const { repository, worktree } = texts.projectAt(cwd);
  const branch = own.at(-1)?.digest.branch ?? null;
  return {
    provider: source.provider,
    id,
    uid: uidOf(session),
    cwd,
    repository,
    worktree,
    branch,
    account: source.account,
  };
}

export const nameOf = async (session: SessionFiles, texts: Texts): Promise<SessionName> => ({
  ...identityOf(session, texts),
  title: await texts.titleOf(session),
});

export function cellsIn(sessions: SessionFiles[], rows: 'responses' | 'moments'): number {
  let cells = 0;
  for (const { all } of sessions) for (const { digest } of all) cells += digest[rows].length;
  return cells;
}

/** Of subagents within subagents, or of moves from one session to the next. */
const LONGEST_CHAIN = 16;

const byAge = ({ transcript: a }: DigestedTranscript, { transcript: b }: DigestedTranscript): number =>
  a.createdAt - b.createdAt || (a.path < b.path ? -1 : 1);

/** Oldest first, so that history which a fork copied belongs to the session that it came from. */
export function sessionsOf(files: DigestedTranscript[]): SessionFiles[] {
  const sorted = files.toSorted(byAge);
  const owners = new Map<string, string>();
  for (const { transcript, digest } of sorted) {
    const owner = digest.parent || digest.movedTo;
    if (owner) owners.set(transcript.id, owner);
  }
  const sources = new Map<string, Map<string, SessionFiles>>();
  const sessions: SessionFiles[] = [];
  for (const file of sorted) {
    const { transcript, digest } = file;
    const { source } = transcript;
    let id = digest.parent || transcript.id;
    for (let depth = 0; depth < LONGEST_CHAIN && owners.has(id); depth++) id = owners.get(id) as string;
    const known = sources.get(source.id) ?? new Map<string, SessionFiles>();
    sources.set(source.id, known);
    let session = known.get(id);
    if (!session) {
      session = { source, id, cwd: null, own: [], subagents: [], all: [] };
      known.set(id, session);
      sessions.push(session);
    }
    (digest.parent === null ? session.own : session.subagents).push(file);
    session.all.push(file);
    session.cwd = session.own[0]?.digest.cwd ?? session.cwd ?? digest.cwd;
  }
  return sessions;
}
