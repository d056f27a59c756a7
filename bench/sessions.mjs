import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { existsSync, rmSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { runnerImport } from 'vite';
import { stop } from './measure.mjs';

export const BIN = resolve(import.meta.dirname, '../dist/cli/agent-island.cjs');

/** Imports TypeScript, which Node 20 cannot do by itself. */
export const load = async (path) =>
  (await runnerImport(resolve(import.meta.dirname, '..', path), { configFile: false })).module;
const { PROVIDERS } = await load('src/engine/providers/index.ts');
const { MadeUpClaude } = await load('src/engine/providers/claude/made-up.ts');
const { MadeUpCodex } = await load('src/engine/providers/codex/made-up.ts');

/** Gives each agent that has no folder in the home one, with a session that finished that long ago. Returns a way to undo it. */
export async function installEveryAgent(home, ago = 3600_000) {
  const missing = PROVIDERS.filter((provider) => !existsSync(provider.rootIn({}, home)));
  const then = new Date(Date.now() - ago);
  for (const provider of missing) {
    const { writeMadeUp } = await load(`src/engine/providers/${provider.id}/made-up.ts`);
    const session = writeMadeUp(provider.rootIn({}, home), { ago });
    session.prompt().finish().close().exit?.();
    utimesSync(session.path, then, then);
  }
  return () => {
    for (const provider of missing) rmSync(provider.rootIn({}, home), { recursive: true });
  };
}

/** Open sessions in a home, Claude Code's and Codex's by turns. `remove` leaves the home as it was. */
export function openSessions(home, count) {
  const sessions = Array.from({ length: count }, (_, index) => {
    const cwd = `/home/dev/code/project-${index % 10}`;
    return index % 2 === 0
      ? new MadeUpClaude(join(home, '.claude'), { cwd, pid: process.pid })
      : new MadeUpCodex(join(home, '.codex'), { cwd });
  });
  const remove = () => {
    for (const session of sessions) {
      session.close().exit?.();
      rmSync(session.path, { force: true });
    }
  };
  return Object.assign(sessions, { remove });
}

/** Runs `watch --json`, and resolves once it has printed. */
export async function startWatch(env, nodeOptions = []) {
  const child = spawn(process.execPath, [...nodeOptions, BIN, 'watch', '--json'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const states = new EventEmitter().setMaxListeners(0);
  const lines = createInterface(child.stdout).on('line', (line) => {
    for (const { id, state } of JSON.parse(line).sessions) states.emit(`${id} ${state}`);
  });
  await once(lines, 'line');
  return {
    pid: child.pid,
    stop: () => stop(child),
    /** Milliseconds from a write to the snapshot that shows its state. */
    async timeTo(session, state, write) {
      const start = performance.now();
      write();
      await once(states, `${session.id} ${state}`, { signal: AbortSignal.timeout(20_000) });
      return performance.now() - start;
    },
  };
}

/** Plays turns in all the sessions at once, each with `steps` commands, and times both ends of each. */
export async function timeTurns(watch, sessions, turns, steps = 0) {
  const times = { working: [], yourTurn: [] };
  const pause = () => delay(30 + Math.random() * 140);
  const play = async (session) => {
    for (let turn = 0; turn < turns; turn++) {
      await pause();
      times.working.push(await watch.timeTo(session, 'working', () => session.prompt()));
      for (let step = 0; step < steps; step++) await pause().then(() => session.run('npm test').commandEnds());
      await pause();
      times.yourTurn.push(await watch.timeTo(session, 'your-turn', () => session.finish()));
    }
  };
  await Promise.all(sessions.map(play));
  return times;
}
