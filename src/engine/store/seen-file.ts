import { join } from 'node:path';
import { applySeen, newsOf } from '../../core/alerts/attention.ts';
import { combine, type Session, type Snapshot, type SnapshotPart } from '../../core/snapshot.ts';
import { dataFolder } from './data-folder.ts';
import { StoredFile } from './stored-file.ts';

const REMEMBERED_SESSIONS = 500;

const file = new StoredFile(() => join(dataFolder(), 'seen.json'));

/** The user has jumped to this session or dismissed it. */
export const markSeen = (session: Session): Promise<void> =>
  file.update(({ [session.uid]: _earlier, ...others }) =>
    Object.fromEntries([...Object.entries(others), [session.uid, newsOf(session)]].slice(-REMEMBERED_SESSIONS)),
  );

/** One snapshot, in which what the user has seen no longer needs them. */
export function assemble(parts: SnapshotPart[]): Snapshot {
  const seen = file.read();
  return combine(
    parts.map((part) => ({ ...part, sessions: part.sessions.map((session) => applySeen(session, seen)) })),
  );
}
