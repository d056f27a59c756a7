import { join } from 'node:path';
import { newsOf } from '../../core/alerts/attention.ts';
import { asFields, type Fields } from '../../core/json.ts';
import type { Session } from '../../core/snapshot.ts';
import { readFields, signatureOf, statOf } from '../../system/files.ts';
import { dataFolder } from './data-folder.ts';

/** Older marks are dropped, but never those of the same call, so that "Dismiss all" holds for all. */
const REMEMBERED_SESSIONS = 3000;

let cached: { signature: string; marks: Fields } | undefined;

async function changeMarks(change: (marks: Record<string, string>) => void): Promise<void> {
  const { seenStore } = await import('./seen-store.ts');
  await seenStore.update(({ entries }) => change(entries));
  cached = undefined;
}

/** The user has looked at these sessions or dismissed them. */
export const markSeen = (...sessions: Session[]): Promise<void> =>
  changeMarks((marks) => {
    for (const { uid } of sessions) delete marks[uid];
    const earlier = Object.keys(marks);
    for (const uid of earlier.slice(0, Math.max(0, earlier.length + sessions.length - REMEMBERED_SESSIONS)))
      delete marks[uid];
    for (const session of sessions) marks[session.uid] = newsOf(session);
  });

/** Undoes `markSeen`. Later news that has been seen since stays seen. */
export const markUnseen = (...sessions: Session[]): Promise<void> =>
  changeMarks((marks) => {
    for (const session of sessions) if (marks[session.uid] === newsOf(session)) delete marks[session.uid];
  });

/**
 * The same object for as long as the file is unchanged. Every `status` reads it, and a mark is only
 * ever compared, so this does without the store's schema, which takes longer to load than the file.
 */
export function seenMarks(): Fields {
  const path = join(dataFolder(), 'seen.json');
  const signature = signatureOf(statOf(path));
  if (cached?.signature !== signature) cached = { signature, marks: asFields(readFields(path)?.entries) };
  return cached.marks;
}
