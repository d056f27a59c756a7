import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Server } from 'node:net';
import { join } from 'node:path';
import which from 'which';
import { membersOf } from './members.mjs';

export const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin';

/**
 * A network that has only loopback. Process ids and files stay shared, so a monitor outside sees the CLIs inside
 * as it would on a user's machine. Closing it ends its processes and removes `scratch`.
 */
export async function openNamespace(scratch: string) {
  const missing = ['unshare', 'nsenter', 'ip', 'tmux', 'git'].filter(
    (program) => !which.sync(program, { path: SYSTEM_PATH, nothrow: true }),
  );
  if (missing.length > 0) throw new Error(`The live rig needs Linux with these programs: ${missing.join(', ')}`);

  const isRoot = process.getuid?.() === 0;
  const asUser = isRoot ? [] : ['--map-current-user', '--keep-caps'];
  const keeper = spawn(
    'unshare',
    ['--net', ...asUser, process.execPath, join(import.meta.dirname, 'keeper.mjs'), scratch],
    // Detached, so that Ctrl-C on the suite leaves it alive to clean up.
    { env: { PATH: SYSTEM_PATH }, stdio: ['ignore', 'inherit', 'inherit', 'ipc'], detached: true },
  );
  const ended = once(keeper, 'exit');
  const [, socket] = await Promise.race([once(keeper, 'message'), ended]);
  if (!socket) throw new Error('Cannot make a network namespace: allow unprivileged user namespaces, or run as root');

  return {
    socket: socket as Server,
    /** Arguments of `nsenter` that go before a command. */
    enter: ['--target', String(keeper.pid), '--net', ...(isRoot ? [] : ['--user', '--preserve-credentials']), '--'],
    members: (): { pid: number; command: string; kill(): void }[] => membersOf(keeper.pid),
    async close() {
      if (keeper.connected) keeper.disconnect();
      await ended;
    },
  };
}
