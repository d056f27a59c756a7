import { isRequest, type Session } from '../snapshot.ts';
import { isScripted } from './attention.ts';

/** One row of a list: a session, or all the headless runs of one folder. */
export interface ListRow {
  /** Stays the same while runs come and go. */
  key: string;
  /** Of several runs, the most urgent. */
  session: Session;
  /** All that the row stands for, `session` among them. */
  sessions: Session[];
}

/** The key of the row that a session is listed in. A request always has a row of its own. */
export const rowKeyOf = (session: Session): string =>
  isScripted(session) && !isRequest(session.reason) ? `runs ${session.host} ${session.cwd}` : session.uid;

/** Keeps the order of `sessions`. Runs stand where their first one did. */
export const foldRuns = (sessions: Session[]): ListRow[] => {
  const rows = new Map<string, ListRow>();
  for (const session of sessions) {
    const key = rowKeyOf(session);
    const row = rows.get(key);
    if (row) row.sessions.push(session);
    else rows.set(key, { key, session, sessions: [session] });
  }
  return [...rows.values()];
};
