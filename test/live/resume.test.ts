import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { ProviderId } from '../../src/core/snapshot.ts';
import { outputOf } from '../support/home.ts';
import { CLAUDE_AND_CODEX } from '../support/sessions.ts';
import { ANSWER, eventually, held, openRig, type Rig } from './rig/rig.ts';

const MESSAGE = `--carry on, "as is": $HOME; it's 订单`;
/** Longer than the scheduler's tick and the space between two runs, so that a second one would show. */
const AFTERTHOUGHT = 7000;

async function island(rig: Rig, ...args: string[]) {
  const result = await rig.island(...args);
  expect(result.exitCode, result.stderr).toBe(0);
  return result.stdout;
}

const rowOf = async (rig: Rig) => JSON.parse(await island(rig, 'status', '--json')).sessions[0];
const historyOf = async (rig: Rig) => JSON.parse(await island(rig, 'trigger', 'list', '--json'))[0].history;
const resumedTurns = (rig: Rig) =>
  rig.model.requests.filter(({ said }) => said.some((text) => text.split('\n').includes(MESSAGE)));
const runBecomes = (rig: Rig, wanted: object) =>
  eventually(async () => expect((await historyOf(rig)).at(-1)).toMatchObject(wanted));

/** A session that has had one turn and has a trigger. */
async function sessionWithTrigger(provider: ProviderId, claudeSettings = {}, flags?: string) {
  const rig = await openRig({ claudeSettings });
  const terminal = await rig.open(provider, flags);
  rig.model.script('Start the job', { say: 'Under way.' });
  await terminal.submit('Start the job');
  await terminal.see('Under way.');
  const { id } = await eventually(async () => {
    const row = await rowOf(rig);
    expect(row.reason).toBe('done');
    return row;
  });
  await island(rig, 'trigger', 'add', id, '--after-reset', `--message=${MESSAGE}`);

  async function meetLimit(prompt = 'Do the rest', seconds = 12) {
    // A reset on the minute is given another minute, in case its seconds were cut off.
    if (rig.model.limitFor(seconds) % 60_000 === 0) rig.model.limitFor(seconds + 2);
    await terminal.submit(prompt);
    await terminal.see(/hit your .*limit/);
  }
  async function close() {
    await terminal.exit();
    // The daemon would keep the thread for another minute.
    if (provider === 'codex') await rig.run('codex', 'app-server', 'daemon', 'stop');
  }
  return { rig, terminal, id, meetLimit, close };
}

test.for(CLAUDE_AND_CODEX.flatMap((provider) => ['closed', 'open'].map((state) => ({ provider, state }))))(
  '$provider, $state, goes through limit, reset and exactly one resumed turn',
  async ({ provider, state }) => {
    const own = { autoContinueAtUsageLimit: state === 'closed' };
    const { rig, terminal, id, meetLimit, close } = await sessionWithTrigger(provider, own);
    await meetLimit();
    if (state === 'closed') await close();
    else if (provider === 'claude') await terminal.see('Stop and wait');
    const { resetsAt } = await rowOf(rig);
    rig.island('daemon');
    rig.island('daemon');

    await runBecomes(rig, { outcome: 'ended', resumed: true });
    await delay(AFTERTHOUGHT);
    expect(resumedTurns(rig)).toHaveLength(1);
    expect(resumedTurns(rig)[0].at).toBeGreaterThan(Date.parse(resetsAt));
    expect(resumedTurns(rig)[0].said.join()).toContain('Start the job');
    expect(await historyOf(rig)).toMatchObject([{ tries: 1 }]);
    expect(JSON.parse(await island(rig, 'status', '--json')).sessions).toMatchObject([{ id, open: state === 'open' }]);
    if (state === 'open') await terminal.see(ANSWER);
  },
);

test.for(CLAUDE_AND_CODEX)(
  'a closed %s session keeps its approvals, and the denied tool is named',
  async (provider) => {
    const { rig, id, close } = await sessionWithTrigger(provider);
    await close();
    rig.model.script(MESSAGE, { ask: 'touch marked' });
    const { stdout, exitCode } = await rig.island('trigger', 'run', id);
    expect(stdout).toMatch(/denied tools: (Bash|exec_command)/);
    expect(exitCode).toBe(1);
    expect(existsSync(join(rig.project, 'marked'))).toBe(false);

    rig.model.limitFor(3600);
    expect((await rig.island('trigger', 'run', id)).stdout).toMatch(/Not resumed: still limited until \d/);
  },
);

test.for(CLAUDE_AND_CODEX)('an open %s session is followed to its approval, and can be stopped', async (provider) => {
  const { rig, terminal, id } = await sessionWithTrigger(provider);
  rig.model.script(MESSAGE, { ask: 'touch marked' }, held());
  expect(await island(rig, 'trigger', 'run', id)).toMatch(/awaiting approval since \d/);
  expect((await rig.island('trigger', 'run', id)).stdout).toContain('Skipped');
  expect(existsSync(join(rig.project, 'marked'))).toBe(false);

  await terminal.approve();
  await runBecomes(rig, { outcome: 'running' });
  await island(rig, 'trigger', 'stop', id);
  await runBecomes(rig, { outcome: 'stopped' });
  expect((await rowOf(rig)).reason).toBe('interrupted');
});

test('nothing is typed into a draft or a menu', async () => {
  const { rig, terminal, id } = await sessionWithTrigger('claude');
  await terminal.type('half a thought');
  expect((await rig.island('trigger', 'run', id)).stdout).toContain('not an empty prompt');

  rig.model.limitFor(3 * 24 * 3600);
  await terminal.press('Enter');
  await terminal.see('Upgrade your plan');
  const menu = await terminal.screen();
  expect((await rig.island('trigger', 'run', id)).stdout).toContain('not an empty prompt');
  expect(await terminal.screen()).toBe(menu);
  expect(resumedTurns(rig)).toEqual([]);
});

test('approvals that were switched off since the last prompt need a confirmation', async () => {
  const settings = { skipDangerousModePermissionPrompt: true, env: { IS_SANDBOX: '1' } };
  const flags = '--permission-mode default --allow-dangerously-skip-permissions';
  const { rig, terminal, id } = await sessionWithTrigger('claude', settings, flags);
  for (const mode of ['accept edits on', 'plan mode on', 'bypass permissions on']) {
    await terminal.press('BTab');
    await terminal.see(mode);
  }
  expect((await rig.island('trigger', 'run', id)).stdout).toContain('not confirmed');
  expect(resumedTurns(rig)).toEqual([]);
});

test('Claude Code is left to continue by itself', { timeout: 240_000 }, async () => {
  const { rig, terminal, meetLimit } = await sessionWithTrigger('claude');
  await meetLimit();
  rig.island('daemon');
  await eventually(async () => expect(await island(rig, 'trigger', 'list')).toContain('will continue by itself'));
  await eventually(async () => expect(await terminal.screen()).toContain(ANSWER), 170_000);
  await eventually(async () => expect(await island(rig, 'trigger', 'list')).toContain('Waiting for a limit'));
  expect(await historyOf(rig)).toEqual([]);
  expect(resumedTurns(rig)).toEqual([]);
});

test('a Codex goal that met the limit is reported as still paused', async () => {
  const { rig, meetLimit } = await sessionWithTrigger('codex');
  await meetLimit('/goal finish the shop');
  rig.island('daemon');
  await runBecomes(rig, { summary: expect.stringContaining('its goal is still paused') });
});

test('the plugin wakes an open Claude Code session with a message that cannot be typed', async () => {
  const rig = await openRig();
  await island(rig, 'plugin', 'install');
  const terminal = await rig.open('claude');
  await terminal.submit('Start the job');
  await terminal.see(ANSWER);
  const { id } = await rowOf(rig);
  expect(
    await island(rig, 'trigger', 'add', id, '--after-reset', '--dry-run', '--message=First line\nsecond line'),
  ).toContain('plugin hands');
  await island(rig, 'trigger', 'add', id, '--after-reset', '--message=First line\nsecond line');
  rig.model.script('One more', { say: 'Under way.' });
  await terminal.submit('One more');
  await terminal.see('Under way.');
  await eventually(async () => expect(await island(rig, 'trigger', 'run', id)).toContain('then handed back control'));
  expect(rig.model.requests.filter(({ said }) => said.join().includes('First line\nsecond line'))).toHaveLength(1);
});

test('the plugin takes a session through a limit, though the daemon is started anew meanwhile', async () => {
  const rig = await openRig();
  await island(rig, 'plugin', 'install');
  const first = rig.island('daemon');
  const terminal = await rig.open('claude');
  rig.model.limitFor(40);
  await terminal.submit('Start the job');
  await eventually(async () => expect((await rowOf(rig)).autoContinue).toBe('armed'));
  // Unlike Esc, this ends its own continue without saying no to ours.
  const settings = join(rig.home, '.claude', 'settings.json');
  const chosen = JSON.parse(readFileSync(settings, 'utf8'));
  writeFileSync(settings, JSON.stringify({ ...chosen, autoContinueAtUsageLimit: false }));
  await eventually(async () => expect((await rowOf(rig)).autoContinue).toBe('gave-up'));
  const { id } = await rowOf(rig);
  const added = await island(rig, 'trigger', 'add', id, '--after-reset', '--json', `--message=Two lines:\n${MESSAGE}`);
  expect(JSON.parse(added)).toMatchObject({ deliveryCode: 'wake', obstacle: null });
  first.kill('SIGKILL');
  await first;
  rig.island('daemon');
  await eventually(async () => expect(await historyOf(rig)).toMatchObject([{ outcome: 'ended', tries: 1 }]), 150_000);
  expect(resumedTurns(rig)).toHaveLength(1);
});

test.for(['copilot', 'opencode'])(
  '%s, closed, goes through limit, reset and exactly one resumed turn',
  async (provider) => {
    const rig = await openRig({ agents: true });
    const terminal = await rig.open(provider);
    rig.model.limitFor(45);
    await terminal.submit('Start the job');
    await eventually(async () => expect((await rowOf(rig)).reason).toBe('limited'));
    await island(rig, 'trigger', 'add', (await rowOf(rig)).id, '--after-reset', `--message=${MESSAGE}`);
    rig.kill(provider);
    rig.island('daemon');
    await eventually(async () => expect(await historyOf(rig)).toMatchObject([{ outcome: 'ended', tries: 1 }]), 150_000);
    expect(resumedTurns(rig)).toMatchObject([
      { limited: false, said: expect.arrayContaining([expect.stringContaining('Start the job')]) },
    ]);
  },
);

test("after Codex's /cd at a limit, the new session can be resumed", async () => {
  const { rig, terminal, id, meetLimit } = await sessionWithTrigger('codex');
  await meetLimit('Do the rest', 3600);
  mkdirSync(join(rig.project, 'sub'));
  await terminal.submit('/cd sub');
  const moved = await eventually(async () => {
    const row = await rowOf(rig);
    expect([row.reason, row.id === id]).toEqual(['limited', false]);
    return row;
  });
  rig.model.lift();
  expect(await island(rig, 'send', moved.id, `--message=${MESSAGE}`)).toContain('has taken it up');
  expect(resumedTurns(rig)[0].said.join()).toContain('Start the job');
});

test.for(CLAUDE_AND_CODEX)(
  'send starts the next turn of an open %s session, though it is scrolled up',
  async (provider) => {
    const { rig, terminal, id } = await sessionWithTrigger(provider);
    await rig.tmux('copy-mode', '-t', terminal.pane);
    expect(await island(rig, 'send', id, `--message=${MESSAGE}`)).toContain('has taken it up');
    await terminal.see(ANSWER);
    expect(resumedTurns(rig)).toHaveLength(1);
  },
);

test.for(['copilot', 'opencode'])(
  '%s is resumed only once it is closed, and a refused tool is named',
  async (provider) => {
    const rig = await openRig({ agents: true });
    const terminal = await rig.open(provider);
    await terminal.submit('Start the job');
    await eventually(async () => expect((await rowOf(rig)).reason).toBe('done'));
    const { id } = await rowOf(rig);
    expect(await island(rig, 'trigger', 'add', id, '--after-reset', `--message=${MESSAGE}`)).toContain(
      'takes no message from outside',
    );
    expect((await rig.island('trigger', 'run', id)).stdout).toContain('Not resumed');
    expect(resumedTurns(rig)).toEqual([]);

    rig.kill(provider);
    await eventually(async () => expect((await rowOf(rig)).open).toBe(false));
    expect(await island(rig, 'trigger', 'run', id)).toContain('then handed back control');
    expect(resumedTurns(rig)).toHaveLength(1);
    expect(resumedTurns(rig)[0].said.join()).toContain('Start the job');
    expect(await rowOf(rig)).toMatchObject({ id, needsYou: true });

    rig.model.script('Mark it', { ask: 'touch marked' });
    await island(rig, 'trigger', 'edit', id, '--message=Mark it');
    expect(await rig.island('trigger', 'run', id)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('denied tools: bash'),
    });
    expect(existsSync(join(rig.project, 'marked'))).toBe(false);
  },
);

test.for([
  ['claude', '/clear'],
  ['claude', '/branch'],
  ['codex', '/cd sub'],
])('a promised resume of %s outlasts a ! command, and is withdrawn aloud after %s', async ([provider, command]) => {
  const { rig, terminal, meetLimit } = await sessionWithTrigger(provider);
  const triggerOf = async () => JSON.parse(await island(rig, 'trigger', 'list', '--json'))[0];
  const printed = outputOf(rig.island('daemon'));
  await eventually(() => expect(printed()).toContain('Running triggers'));
  await meetLimit('Do the rest', 3600);
  await eventually(async () => expect((await triggerOf()).nextRunAt).not.toBeNull());
  await terminal.type('!');
  await terminal.submit('expr 6000 + 42');
  await terminal.see('6042');
  await eventually(async () => expect(await triggerOf()).toMatchObject({ statusCode: 'next-run-at', history: [] }));

  mkdirSync(join(rig.project, 'sub'));
  await terminal.submit(command);
  await eventually(() => expect(printed()).toMatch(/Auto-resume.*Skipped/s));
  expect(await triggerOf()).toMatchObject({ nextRunAt: null, history: [{ outcome: 'skipped' }] });
  expect((await rig.island('trigger', 'run', (await triggerOf()).id)).stdout).toContain('left for another session');
  expect(resumedTurns(rig)).toEqual([]);
});

test("after Claude Code's /cd, the run is made in the new folder", async () => {
  const { rig, terminal, id, close } = await sessionWithTrigger('claude');
  const folder = join(rig.project, 'sub');
  mkdirSync(folder);
  await terminal.submit('/cd sub');
  await terminal.submit('Look around');
  await terminal.see(ANSWER);
  await close();
  expect(await island(rig, 'trigger', 'run', id, '--dry-run')).toContain(`cd '${folder}'`);
  expect(await island(rig, 'trigger', 'run', id)).toContain('then handed back control');
  expect(resumedTurns(rig)[0].said.join()).toContain('Start the job');
});
