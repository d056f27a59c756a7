import { join } from 'node:path';
import { newsOf } from '../../core/alerts/attention.ts';
import type { Fields } from '../../core/json.ts';
import type { Session } from '../../core/snapshot.ts';
import { dataFolder } from './data-folder.ts';
import { StoredFile } from './stored-file.ts';

const REMEMBERED_SESSIONS = 500;

const file = new StoredFile(() => join(dataFolder(), 'seen.json'));

/** The user has jumped to this session or dismissed it. */
export const markSeen = (session: Session): Promise<void> =>
  file.update(({ [session.uid]: _earlier, ...others }) =>
    Object.fromEntries([...Object.entries(others), [session.uid, newsOf(session)]].slice(-REMEMBERED_SESSIONS)),
  );

/** The same object for as long as the file is unchanged. */
export const seenMarks = (): Fields => file.read();
