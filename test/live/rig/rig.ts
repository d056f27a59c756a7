import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import type { ProviderId, Snapshot } from '../../../src/core/snapshot.ts';
import { AGENT_APIS } from '../agents/apis.ts';
import { configureOtherAgents } from '../agents/setup.ts';
import { configureClis } from './clis.ts';
import { installClis, installOtherAgents } from './install.mjs';
import { serveModel } from './model.ts';
import { openNamespace, SYSTEM_PATH } from './namespace.ts';
import { eventually, openTerminal, type Tmux } from './terminal.ts';

export { ANSWER, held } from './model.ts';
export { eventually } from './terminal.ts';

const COMMAND = resolve(import.meta.dirname, '../../../dist/cli/agent-island.cjs');

export type Rig = Awaited<ReturnType<typeof openRig>>;

/**
 * A scratch home with Claude Code and Codex, or with `agents` all six CLIs, cut off from the network and talking to a scripted model.
 * Call it inside a test of any suite: everything it started ends with that test.
 * A monitor started elsewhere sees its sessions when given `home` as its HOME.
 */
export async function openRig({ claudeSettings = {}, agents = false } = {}) {
  const clis = [await installClis(), ...(agents ? await installOtherAgents() : [])];
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'rig-')));
  const namespace = await openNamespace(scratch);
  const model = serveModel(namespace.socket, AGENT_APIS);
  onTestFinished(async () => {
    model.close();
    await namespace.close();
  });

  const home = join(scratch, 'home');
  const project = join(home, 'web shop');
  const temporary = join(scratch, 'tmp');
  for (const folder of [project, temporary]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const env = {
    HOME: home,
    PATH: [...clis, dirname(process.execPath), SYSTEM_PATH].join(':'),
    TMPDIR: temporary,
    CLAUDE_CODE_TMPDIR: temporary,
    XDG_RUNTIME_DIR: temporary,
    SHELL: '/bin/bash',
    PS1: '$ ',
    LANG: 'C.UTF-8',
    TERM: 'xterm-256color',
    ...configureClis(home, project, model.url, claudeSettings),
    ...(agents && configureOtherAgents(home, project, model.url)),
  };

  /** Starts a program inside the rig, in the project. Await it for its result; a failure does not throw. */
  const run = (program: string, ...args: string[]) =>
    execa('nsenter', [...namespace.enter, program, ...args], {
      cwd: project,
      env,
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
    });
  const island = (...args: string[]) => run(process.execPath, COMMAND, ...args);
  const tmux: Tmux = async (...args) => {
    const result = await run('tmux', '-u', '-f', '/dev/null', '-S', join(temporary, 'tmux'), ...args);
    if (result.failed) throw new Error(result.message);
    return result.stdout;
  };
  await run('git', 'init', '--quiet', '--initial-branch=main');

  return {
    home,
    project,
    env,
    model,
    run,
    island,
    tmux,
    open: (provider: ProviderId, flags?: string) => openTerminal(tmux, provider, flags),
    /** Every snapshot that `watch --json` prints from now on, in an array that grows. */
    async watch() {
      const snapshots: Snapshot[] = [];
      const watcher = island('watch', '--json');
      watcher.stderr.pipe(process.stderr, { end: false });
      createInterface(watcher.stdout).on('line', (line) => snapshots.push(JSON.parse(line)));
      await eventually(() => {
        if (snapshots.length === 0) throw new Error('`watch --json` has printed nothing');
      });
      return snapshots;
    },
    /** `kill -9` for every process of this CLI in the rig, its daemon included. */
    kill(provider: ProviderId) {
      const named = new RegExp(`^(\\S*node (-\\S+ )*)?(\\S*/)?${provider}\\b`);
      for (const member of namespace.members()) if (named.test(member.command)) member.kill();
    },
  };
}
