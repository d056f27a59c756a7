import { createStream } from 'rotating-file-stream';
import { version } from '../../package.json';
import type { Snapshot } from '../core/snapshot.ts';
import { plainLine } from '../core/text.ts';
import type { Hub } from './hub.ts';
import { dataFolder } from './store/data-folder.ts';

/** States, ids and our own words only: nothing that a user typed or an agent wrote. */
const factsOf = ({ sessions, problems }: Snapshot): Set<string> =>
  new Set([
    ...sessions.map(
      ({ provider, id, state, reason }) => `${provider} ${id} ${state}${state === 'working' ? '' : `/${reason}`}`,
    ),
    ...problems.map(({ subject, message }) => `problem: ${JSON.stringify([subject, message])}`),
  ]);

/** Kept by the process that acts, so that it has one writer. */
export default function keepLog(hub: Hub): () => void {
  const path = `${dataFolder()}/logs`;
  const stream = createStream('agent-island.log', { path, size: '256K', rotate: 2, mode: 0o600 });
  // A full disk ends the log and nothing else.
  stream.on('error', () => {});
  const log = (line: string): void => {
    if (stream.writable) stream.write(`${new Date().toISOString()} ${plainLine(line, 500)}\n`);
  };
  let known = new Set<string>();
  const logChanges = (snapshot: Snapshot): void => {
    const facts = factsOf(snapshot);
    for (const fact of facts) if (!known.has(fact)) log(fact);
    known = facts;
  };
  log(`started ${version} on ${process.platform}`);
  logChanges(hub.snapshot);
  hub.on('snapshot', logChanges);
  hub.on('wake', () => log('woke, or the clock changed'));
  hub.on('alert', ({ kind, sessions }) => log(`alert ${kind}: ${sessions.map(({ id }) => id).join(' ')}`));
  hub.on('notice', ({ title }) => log(`notice: ${JSON.stringify(title)}`));
  return () => void stream.end();
}
