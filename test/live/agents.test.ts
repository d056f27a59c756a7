import { expect, test } from 'vitest';
import type { Snapshot } from '../../src/core/snapshot.ts';
import { providerOf } from '../../src/engine/providers/index.ts';
import { BIN } from '../support/home.ts';
import { TOKENS } from './agents/apis.ts';
import { ANSWER, eventually, held, openRig } from './rig/rig.ts';

/** OpenCode stores a response's tokens when its calls have ended, and so none for the one that Esc stops. */
const AGENTS = [
  { provider: 'opencode', escapes: 2, asks: true, unrecorded: 1 },
  { provider: 'copilot', escapes: 2, asks: true },
  { provider: 'gemini', escapes: 1, asks: true },
  { provider: 'pi', escapes: 1, asks: false },
];
/** It writes a file, so that no agent takes it for harmless. */
const COMMAND = 'env > marks && touch begun && sleep 600';

/** What the user is told, with all work as one state. */
const statesOf = (snapshots: Snapshot[]) =>
  snapshots
    .map(({ sessions }) => sessions.map(({ state, reason }) => (state === 'working' ? state : reason)).join(' + '))
    .filter((states, index, all) => states !== all[index - 1] && states !== '' && states !== 'new');

// With AGENT_ISLAND_PROCESSES=ps, processes are looked up as on macOS.
test.for(AGENTS)(
  '$provider is followed through a finished turn, a command, Esc and kill -9',
  async ({ provider, escapes, asks, unrecorded = 0 }) => {
    const rig = await openRig({ agents: true });
    Object.assign(rig.env, { AGENT_ISLAND_PROCESSES: process.env.AGENT_ISLAND_PROCESSES });
    const snapshots = await rig.watch();
    const row = () => snapshots.at(-1)?.sessions[0];
    const expected: string[] = [];
    async function next(state: string) {
      expected.push(state);
      await eventually(() => expect(statesOf(snapshots).length).toBeGreaterThanOrEqual(expected.length)).catch(
        () => {},
      );
      expect(statesOf(snapshots)).toEqual(expected);
    }
    const terminal = await rig.open(provider);
    async function begin(prompt: string, reply: ReturnType<typeof held>) {
      rig.model.script(prompt, reply);
      await terminal.submit(prompt);
      await next('working');
      await eventually(() => expect(rig.model.requests.at(-1)?.said.join()).toContain(prompt));
    }

    const answer = held();
    await begin('Add up the basket', answer);
    answer.send();
    await next('done');
    expect(row()).toMatchObject({ provider, cwd: rig.project, open: true, lastMessage: ANSWER, branch: 'main' });
    expect(row()?.pid).toBeGreaterThan(0);
    expect(row()?.title).toMatch(/basket/i);

    const call = held({ ask: COMMAND });
    await begin('Run the long job', call);
    call.send();
    if (asks) {
      await next('approval');
      expect(row()?.request).toMatchObject({ kind: 'command', text: COMMAND, answerable: false });
      await terminal.approve();
      await next('working');
    }
    await eventually(async () => expect((await rig.run('ls')).stdout).toContain('begun'));
    await eventually(() => expect(row()).toMatchObject({ reason: 'tool', detail: expect.stringContaining(COMMAND) }));
    const marks = (await rig.run('cat', 'marks')).stdout.split('\n').filter((line) => /^[A-Z_]+=/.test(line));
    const inside = await rig.run('env', ...marks, process.execPath, BIN, 'send', 'any', '--message', 'Go on');
    expect(inside.stderr).toContain(`${providerOf(provider).name} runs`);
    // Two Escs in one write would be read as one key.
    await eventually(async () => {
      for (let count = 0; count < escapes; count++)
        await rig.tmux('send-keys', '-t', terminal.pane, 'Escape', ';', 'run-shell', 'sleep 0.3');
      await eventually(() => expect(row()?.state).not.toBe('working'), 5000);
    });
    await next('interrupted');

    await begin('Think for ever', held());
    rig.kill(provider);
    await next('crashed');
    expect(row()).toMatchObject({ open: false, pid: null });
    const { sessions } = JSON.parse((await rig.island('status', '--json')).stdout);
    expect(sessions).toMatchObject([{ id: row()?.id, reason: 'crashed' }]);

    // The last prompt got no response, and a title's is not recorded.
    const responses = rig.model.requests.length - 1 - unrecorded;
    const { tokens } = JSON.parse((await rig.island('report', '--days', '2', '--json')).stdout);
    expect(responses).toBeGreaterThan(0);
    expect(tokens[provider]).toEqual({
      input: responses * (TOKENS.input - TOKENS.cached),
      cacheRead: responses * TOKENS.cached,
      cacheWrite: 0,
      output: responses * TOKENS.output,
    });
  },
);

test.for([
  { provider: 'gemini', command: '/clear' },
  { provider: 'pi', command: '/new' },
])('$provider goes on to a new session after $command, and closes it on exit', async ({ provider, command }) => {
  const rig = await openRig({ agents: true });
  const snapshots = await rig.watch();
  const reasons = () =>
    Object.fromEntries(snapshots.at(-1)?.sessions.map(({ title, reason }) => [title, reason]) ?? []);
  const terminal = await rig.open(provider);
  await terminal.submit('First job');
  await eventually(() => expect(reasons()).toEqual({ 'First job': 'done' }));
  await terminal.submit(command);
  await eventually(async () => expect(await terminal.screen()).not.toContain(ANSWER));
  await terminal.submit('Second job');
  await eventually(() => expect(reasons()).toEqual({ 'First job': 'closed', 'Second job': 'done' }));
  await terminal.exit();
  await eventually(() => expect(reasons()).toEqual({ 'First job': 'closed', 'Second job': 'closed' }));
  expect(snapshots.flatMap(({ sessions }) => sessions).filter(({ state }) => state === 'stalled')).toEqual([]);
});
