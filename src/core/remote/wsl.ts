import type { SnapshotPart } from '../snapshot.ts';
import { WATCH_ARGUMENTS } from './link.ts';

/** A localized message, such as the one for no distributions, has spaces or other letters, and a name has none. */
const NAME = /^[A-Za-z0-9_][\w.-]*$/;
const FOR_CONTAINERS = /^(docker-desktop|rancher-desktop|podman-machine)/i;

export const hostOfDistribution = (name: string): string => `WSL ${name}`;

export const distributionsIn = (output: string): string[] =>
  output
    .split('\n')
    .map((line) => line.trim())
    .filter((name) => NAME.test(name) && !FOR_CONTAINERS.test(name));

/** WSL adds the PATH of Windows, whose own copy would report the sessions of Windows a second time. */
const WATCH = `case $(command -v agent-island) in '' | /mnt/*) exit 127 ;; esac; exec agent-island ${WATCH_ARGUMENTS.join(' ')}`;
/** The login shell knows the PATH, but may not speak POSIX, so it only hands the script on. */
const IN_LOGIN_SHELL = `export ISLAND_SCRIPT="$0"; exec "$SHELL" -l -i -c 'exec sh -c "$ISLAND_SCRIPT"'`;

export const wslWatchArguments = (name: string): string[] => [
  ...['--distribution', name, '--exec'],
  ...['sh', '-c', IN_LOGIN_SHELL, WATCH],
];

/** Rows that come from files alone say what those cannot tell. */
export const withCaveats = (part: SnapshotPart): SnapshotPart => ({
  ...part,
  sessions: part.sessions.map((row) =>
    row.open === null && row.state !== 'idle' ? { ...row, note: { code: 'read-from-files' } } : row,
  ),
});
