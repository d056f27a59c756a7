import { join } from 'node:path';
import { newsOf } from '../../core/alerts/attention.ts';
import type { Fields } from '../../core/json.ts';
import type { Session } from '../../core/snapshot.ts';
import { dataFolder } from './data-folder.ts';
import { StoredFile } from './stored-file.ts';

/** More than a list can hold, so that "Dismiss all" holds for all. */
const REMEMBERED_SESSIONS = 10_000;

const file = new StoredFile(() => join(dataFolder(), 'seen.json'));

function without(marks: Fields, sessions: Session[]): [string, unknown][] {
  const uids = new Set(sessions.map(({ uid }) => uid));
  return Object.entries(marks).filter(([uid]) => !uids.has(uid));
}

/** The user has looked at these sessions or dismissed them. */
export const markSeen = (...sessions: Session[]): Promise<void> =>
  file.update((marks) => {
    const added = sessions.map((session) => [session.uid, newsOf(session)]);
    return Object.fromEntries([...without(marks, sessions), ...added].slice(-REMEMBERED_SESSIONS));
  });

/** Undoes `markSeen`. Later news that has been seen since stays seen. */
export const markUnseen = (...sessions: Session[]): Promise<void> =>
  file.update((marks) => {
    const marked = sessions.filter((session) => marks[session.uid] === newsOf(session));
    return Object.fromEntries(without(marks, marked));
  });

/** The same object for as long as the file is unchanged. */
export const seenMarks = (): Fields => file.read();
