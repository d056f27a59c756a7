import type { Message } from '../messages/message.ts';
import type { Link, Problem, Snapshot, SnapshotPart } from '../snapshot.ts';
import { MINUTE, SECOND } from '../time.ts';

/** A host repeats its snapshot this often. */
export const HEARTBEAT = 20 * SECOND;
export const LONGEST_SILENCE = 2.5 * HEARTBEAT;

export const WATCH_ARGUMENTS = ['watch', '--json', '--local'];

type Named = Pick<Link, 'host' | 'kind'>;

/** Why a link ended. Only a `lost` one is likely to come back without the user's help. */
export interface Failure {
  kind: 'lost' | 'no-command' | 'refused';
  message: Message;
}

/** Servers ban an address that keeps failing to sign in, so such failures are retried slowly. */
export const retryDelay = ({ kind }: Failure, earlierFailures: number): number =>
  kind === 'lost'
    ? Math.min(SECOND * 2 ** earlierFailures, MINUTE)
    : Math.min(30 * SECOND * 2 ** earlierFailures, 10 * MINUTE);

export const connecting = (link: Named): SnapshotPart => ({
  sessions: [],
  sources: [],
  problems: [],
  links: [{ ...link, state: 'connecting', message: null, lastSeen: [] }],
});

export const connected = (link: Named, part: SnapshotPart, message: Message | null = null): SnapshotPart => ({
  ...part,
  links: [{ ...link, state: 'connected', message, lastSeen: [] }],
});

export function disconnected(link: Named, last: SnapshotPart | null, message: Message): SnapshotPart {
  const lastSeen = (last?.sessions ?? [])
    .filter(({ state, needsYou }) => state === 'working' || needsYou)
    .map(({ uid, provider, title, cwd }) => ({ uid, provider, title, cwd }));
  return {
    sessions: [],
    sources: [],
    problems: [{ subject: link.host, message: { code: 'disconnected', cause: message } }],
    links: [{ ...link, state: 'disconnected', message, lastSeen }],
  };
}

export const lostLinks = ({ links }: Snapshot): Link[] => links.filter(({ state }) => state === 'disconnected');

/** For a view that shows lost links in its own way. */
export const problemsBesideLinks = ({ problems }: Snapshot): Problem[] =>
  problems.filter(({ message }) => message.code !== 'disconnected');
