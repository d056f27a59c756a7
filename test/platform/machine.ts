import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { configureClis } from '../live/rig/clis.ts';
import { serveModel } from '../live/rig/model.ts';

const COMMAND = resolve('dist/cli/agent-island.cjs');
const TIME_LIMIT = 60_000;
const isWindows = process.platform === 'win32';

/** Resolves with the first value that `read` gives and `isWanted` takes. */
export async function until<T>(what: string, read: () => T | Promise<T>, isWanted: (value: T) => unknown = Boolean) {
  for (const end = Date.now() + TIME_LIMIT; ; await delay(300)) {
    const value = await read();
    if (isWanted(value)) return value;
    if (Date.now() > end) throw new Error(`Gave up waiting for ${what}. Last seen: ${JSON.stringify(value)}`);
  }
}

/** A scratch home in which the CLIs on the PATH talk to a scripted model. It needs no namespace, so any system runs it. */
export async function openMachine() {
  const home = join(realpathSync.native(mkdtempSync(join(tmpdir(), 'island-'))), 'Zoë');
  const project = join(home, 'web shop');
  mkdirSync(project, { recursive: true });
  const socket = createServer().listen(0, '127.0.0.1');
  await once(socket, 'listening');
  const model = serveModel(socket);
  const { PATH, PATHEXT, SystemRoot, ComSpec, TEMP, TMPDIR } = process.env;
  const env = {
    ...{ PATH, PATHEXT, SystemRoot, ComSpec, TEMP, TMPDIR },
    ...configureClis(home, project, model.url, {}),
    HOME: home,
    USERPROFILE: home,
    // On Windows, Codex asks the system for the home folder.
    CODEX_HOME: join(home, '.codex'),
    AGENT_ISLAND_HOME: join(home, 'data'),
    AGENT_ISLAND_WSL_SHARE: '',
  };
  const running = new Set<ChildProcess>();

  /** On Windows the CLIs are batch files, which only a shell can start. */
  function start(line: string): ChildProcess {
    const child = spawn(line, {
      cwd: project,
      env,
      shell: true,
      detached: !isWindows,
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    running.add(child);
    return child.on('exit', () => running.delete(child));
  }

  /** Ends it and all that it started, with no warning. */
  function kill(child: ChildProcess): void {
    if (!running.delete(child)) return;
    if (isWindows) execFileSync('taskkill', ['/pid', String(child.pid), '/t', '/f'], { stdio: 'ignore' });
    else process.kill(-child.pid, 'SIGKILL');
  }

  const island = async (...args: string[]): Promise<string> =>
    (await promisify(execFile)(process.execPath, [COMMAND, ...args], { env, timeout: 2 * TIME_LIMIT })).stdout;

  async function labelOf(id: string): Promise<string> {
    const session = JSON.parse(await island('status', '--json')).sessions.find((each) => each.id === id);
    return session ? `${session.state}/${session.reason}` : 'unlisted';
  }

  return {
    ...{ project, model, start, kill, island, labelOf },
    startIsland: (args: string) => start(`"${process.execPath}" "${COMMAND}" ${args}`),
    /** Waits for `status` to give the session a matching `state/reason`. */
    shows: (id: string, label: RegExp) =>
      until(
        `${label}`,
        () => labelOf(id),
        (shown) => label.test(shown),
      ),
    close() {
      for (const child of running) kill(child);
      model.close();
    },
  };
}

export type Machine = Awaited<ReturnType<typeof openMachine>>;
