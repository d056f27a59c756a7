import { createStream } from 'rotating-file-stream';
import { version } from '../../package.json';
import type { Alert, Notice } from '../core/alerts/alerts.ts';
import type { RowChanges } from '../core/combine.ts';
import type { Session, Snapshot } from '../core/snapshot.ts';
import type { Hub } from './hub.ts';
import { asLogLine, LOG_FILE, logFolder } from './store/log-file.ts';

/** States, ids and codes only: nothing that a user typed or an agent wrote. */
const factOf = ({ provider, id, state, reason }: Session): string =>
  `${provider} ${id} ${state}${state === 'working' ? '' : `/${reason}`}`;

/** Kept by the process that leads, so that only one rotates it. */
export default function keepLog(hub: Hub): () => void {
  const stream = createStream(LOG_FILE, { path: logFolder(), size: '256K', rotate: 2, mode: 0o600 });
  // A full disk ends the log and nothing else.
  stream.on('error', () => {});
  const log = (line: string): void => {
    if (stream.writable) stream.write(asLogLine(line));
  };
  const facts = new Map<string, string>();
  let loggedProblems: string[] = [];
  const logChanges = ({ problems }: Snapshot, { changed, removed }: RowChanges): void => {
    for (const uid of removed) facts.delete(uid);
    for (const session of changed) {
      const fact = factOf(session);
      if (fact !== facts.get(session.uid)) log(fact);
      facts.set(session.uid, fact);
    }
    const lines = problems.map(({ subject, message }) => `problem: ${JSON.stringify([subject, message])}`);
    for (const line of lines) if (!loggedProblems.includes(line)) log(line);
    loggedProblems = lines;
  };
  const onWake = (): void => log('woke, or the clock changed');
  const onAlert = ({ kind, sessions }: Alert): void => log(`alert ${kind}: ${sessions.map(({ id }) => id).join(' ')}`);
  const onNotice = ({ title, session }: Notice): void => log(`notice ${title.code}: ${session?.id ?? ''}`);
  log(`started ${version} on ${process.platform}`);
  logChanges(hub.snapshot, { changed: hub.snapshot.sessions, removed: [] });
  hub.on('snapshot', logChanges).on('wake', onWake).on('alert', onAlert).on('notice', onNotice);
  return () => {
    hub.off('snapshot', logChanges).off('wake', onWake).off('alert', onAlert).off('notice', onNotice);
    stream.end();
  };
}
