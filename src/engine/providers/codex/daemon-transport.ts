import { spawn } from 'node:child_process';
import { connect } from 'node:net';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import { namesIn, statOf } from '../../../system/files.ts';

const FOLDER = 'app-server-control';
const SOCKET = 'app-server-control.sock';

export const hasDaemonSocket = (root: string): boolean => namesIn(join(root, FOLDER))?.includes(SOCKET) ?? false;

/** On Windows the daemon listens on a kind of socket that Node cannot open. */
export const usesProxy = (): boolean => process.platform === 'win32' || process.env.AGENT_ISLAND_CODEX_PROXY === 'on';

/** The daemon runs from a copy of Codex in its own folder, which is there however Codex was installed. */
function daemonProgram(root: string): string | undefined {
  const releases = join(root, 'packages', 'app-server-daemon', 'releases');
  return (namesIn(releases) ?? [])
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((release) => join(releases, release, 'bin', process.platform === 'win32' ? 'codex.exe' : 'codex'))
    .find(statOf);
}

/** A stream of bytes to Codex's daemon. Where there is none, the stream fails. */
export function connectToDaemon(root: string): Duplex {
  const program = usesProxy() && hasDaemonSocket(root) ? daemonProgram(root) : undefined;
  if (!program) return connect(join(root, FOLDER, SOCKET));
  const env = { ...process.env, CODEX_HOME: root };
  const proxy = spawn(program, ['app-server', 'proxy'], { env, stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true });
  const stream = Duplex.from({ readable: proxy.stdout, writable: proxy.stdin });
  proxy.on('error', (error) => stream.destroy(error));
  return stream.on('close', () => proxy.kill());
}
