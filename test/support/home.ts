import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { MadeUpClaude } from '../../src/engine/providers/claude/made-up.ts';
import { MadeUpCodex } from '../../src/engine/providers/codex/made-up.ts';

export const BIN = resolve(import.meta.dirname, '../../dist/cli/agent-island.cjs');

export const APP = resolve(import.meta.dirname, '../../dist/main/main.cjs');

/** Returns a reader of all that a process has printed so far, on either stream. */
export function outputOf({ stdout, stderr }) {
  const chunks = [];
  for (const stream of [stdout, stderr]) stream.on('data', (chunk) => chunks.push(chunk));
  return () => Buffer.concat(chunks).toString();
}

/** Spawns a process that ends with the test. */
export function spawnForTest(program, args, options = {}) {
  const child = spawn(program, args, options);
  const exited = once(child, 'exit');
  const stop = async (signal = 'SIGKILL') => {
    child.kill(signal);
    await exited;
  };
  onTestFinished(() => stop());
  return Object.assign(child, { exited, stop });
}

/** A process that stands in for a CLI. */
export const idleProcess = () => spawnForTest(process.execPath, ['-e', 'process.stdin.resume()']);

/** A temporary home, removed when the test ends, with made-up sessions and the built command run against it. */
export function scratchHome(extraEnv = {}) {
  const path = realpathSync.native(mkdtempSync(join(tmpdir(), 'home-')));
  const sessions = [];
  onTestFinished(() => {
    for (const session of sessions) session.close();
    rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  });
  const keep = (session) => sessions[sessions.push(session) - 1];
  const { PATH, SystemRoot } = process.env;
  const home = {
    path,
    claudeRoot: join(path, '.claude'),
    codexRoot: join(path, '.codex'),
    data: join(path, 'data'),
    env: {
      PATH,
      SystemRoot,
      HOME: path,
      USERPROFILE: path,
      LC_TIME: 'C',
      AGENT_ISLAND_HOME: join(path, 'data'),
      AGENT_ISLAND_WSL_SHARE: '',
      ...extraEnv,
    },
    /** Pass `{ pid: process.pid }` for one that is open, with a registry entry. */
    claude: (options = {}): MadeUpClaude => keep(new MadeUpClaude(home.claudeRoot, options)),
    codex: (options = {}): MadeUpCodex => keep(new MadeUpCodex(home.codexRoot, options)),
    write(file, content) {
      const target = resolve(path, file);
      mkdirSync(join(target, '..'), { recursive: true });
      writeFileSync(
        target,
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      );
      return target;
    },
    settings: (settings) => home.write('data/config.json', settings),
    run: (args, { input = '', ...options } = {}) =>
      new Promise<{ code: number; stdout: string; stderr: string }>((done) => {
        const child = execFile(
          process.execPath,
          [BIN, ...args],
          { env: home.env, maxBuffer: 1e8, ...options },
          (error, stdout, stderr) => done({ code: error ? error.code : 0, stdout, stderr }),
        );
        child.stdin.on('error', () => {}).end(input);
      }),
    async status() {
      const { code, stdout, stderr } = await home.run(['status', '--json']);
      expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
      return JSON.parse(stdout);
    },
    /** Resolves once `watch --json` has printed its first snapshot. `wrapper` is a command to run it under. */
    async watch(wrapper = []) {
      const [program, ...args] = [...wrapper, process.execPath, BIN, 'watch', '--json'];
      const child = spawnForTest(program, args, {
        env: home.env,
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      const snapshots = [];
      const lines = createInterface(child.stdout).on('line', (line) => snapshots.push(JSON.parse(line)));
      await once(lines, 'line', { signal: AbortSignal.timeout(20_000) });
      const rowIn = (snapshot, { id }) => snapshot.sessions.find((row) => row.id === id);
      const labelOf = (row) => (row ? `${row.state}/${row.reason}` : 'unlisted');
      return {
        child,
        snapshots,
        row: (session) => rowIn(snapshots.at(-1), session),
        /** Every `state/reason` that was printed for the session, in order. */
        history: (session) =>
          snapshots
            .flatMap((snapshot) => rowIn(snapshot, session) ?? [])
            .map(labelOf)
            .filter((label, index, all) => label !== all[index - 1]),
        until: (session, label) =>
          expect.poll(() => labelOf(rowIn(snapshots.at(-1), session)), { timeout: 15_000, interval: 10 }).toBe(label),
      };
    },
  };
  return home;
}
