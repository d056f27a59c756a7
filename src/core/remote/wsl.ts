import type { SnapshotPart } from '../snapshot.ts';
import { WATCH_ARGUMENTS } from './link.ts';

/** A localized message, such as the one for no distributions, has spaces or other letters, and a name has none. */
const NAME = /^[A-Za-z0-9_][\w.-]*$/;
const FOR_CONTAINERS = /^(docker-desktop|rancher-desktop|podman-machine)/i;
const CAVEAT = 'Read from files: an exit or a prompt can go unseen';

export const FILES_ONLY = 'Read from its files. Install agent-island in it for exact states and triggers.';

export const hostOfDistribution = (name: string): string => `WSL ${name}`;

/** `wsl.exe` writes UTF-16, unless WSL_UTF8 is set. */
export const distributionsIn = (output: Uint8Array): string[] =>
  new TextDecoder(output.includes(0) ? 'utf-16le' : 'utf-8')
    .decode(output)
    .split('\n')
    .map((line) => line.trim())
    .filter((name) => NAME.test(name) && !FOR_CONTAINERS.test(name));

/** WSL adds the PATH of Windows, whose own copy would report the sessions of Windows a second time. */
const WATCH = `case $(command -v agent-island) in '' | /mnt/*) exit 127 ;; esac; exec agent-island ${WATCH_ARGUMENTS}`;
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
    row.open === null && row.state !== 'idle'
      ? { ...row, detail: [row.detail, CAVEAT].filter(Boolean).join(' · ') }
      : row,
  ),
});
