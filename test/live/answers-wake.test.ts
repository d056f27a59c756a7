import { expect, onTestFinished, test, vi } from 'vitest';
import { sourceAt } from '../../src/core/snapshot.ts';
import { canWake, wake, willWake } from '../../src/engine/providers/claude/plugin/wake.ts';
import { openAsking } from './answering.ts';
import { ANSWER, eventually } from './rig/rig.ts';

const MESSAGE = 'Carry on\nwith the basket';
const DAY_SECONDS = 24 * 3600;

async function openClaude() {
  const claude = await openAsking('claude');
  vi.stubEnv('AGENT_ISLAND_HOME', claude.data);
  onTestFinished(() => void vi.unstubAllEnvs());
  const hooksAre = (count: number) => eventually(async () => expect(await claude.hooks('wake')).toHaveLength(count));
  const wakings = () => claude.model.requests.at(-1).said.filter((text) => text.includes(MESSAGE)).length;
  return { ...claude, hooksAre, wakings };
}

test('the hook waits only while there is a trigger, one at a time, and outlasts the app', async () => {
  const claude = await openClaude();
  const turn = async (say: string) => {
    await claude.prompt({ say });
    await claude.terminal.see(say);
    await claude.settled();
  };
  await turn('First done.');
  await claude.hooksAre(0);
  expect(willWake(claude.row(), sourceAt('claude', `${claude.home}/.claude`))).toBe(true);
  expect(await wake(claude.row(), MESSAGE)).toBe(false);

  expect(await claude.island('trigger', 'add', claude.row().id, '--every', '12h')).toMatchObject({ exitCode: 0 });
  await turn('Second done.');
  await eventually(() => expect(canWake(claude.row())).toBe(true));
  const [earlier] = await claude.hooks('wake');
  await turn('Third done.');
  await eventually(async () => expect(await claude.hooks('wake')).not.toContain(earlier));
  await claude.hooksAre(1);

  await claude.daemon.kill();
  await claude.startDaemon();
  await claude.terminal.type('half a draft');
  await eventually(async () => expect(await wake(claude.row(), MESSAGE)).toBe(true));
  await claude.terminal.see(ANSWER);
  expect(claude.wakings()).toBe(1);
  expect(await claude.terminal.screen()).toMatch(/Resumed by Agent Island.*❯.half a draft/s);

  await eventually(() => expect(canWake(claude.row())).toBe(true));
  await claude.island('plugin', 'remove');
  await claude.hooksAre(0);
});

test('a session that will continue by itself is not woken, and a headless run exits at a limit', async () => {
  const claude = await openClaude();
  claude.model.limitFor(3600);
  await claude.prompt();
  await eventually(() => expect(claude.row()).toMatchObject({ reason: 'limited', autoContinue: 'armed' }));
  await eventually(() => expect(canWake(claude.row())).toBe(true));
  expect(await wake(claude.row(), MESSAGE)).toBe(false);

  expect(await claude.run('claude', '-p', 'Run alone')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/limit/),
  });
  await claude.hooksAre(1);
  expect(claude.wakings()).toBe(0);
});

test('no message is handed over while the weekly limit’s menu is open', async () => {
  const claude = await openClaude();
  claude.model.limitFor(3 * DAY_SECONDS);
  await claude.prompt();
  await claude.settled('limited');
  await eventually(() => expect(canWake(claude.row())).toBe(true));
  claude.model.lift();
  expect(await wake({ ...claude.row(), autoContinue: null }, MESSAGE)).toBe(false);

  await claude.terminal.see(/❯ 1\./);
  await claude.terminal.press('Escape');
  await eventually(async () => expect(await wake(claude.row(), MESSAGE)).toBe(true));
  await claude.terminal.see(ANSWER);
  expect(claude.wakings()).toBe(1);
  await claude.hooksAre(0);
});
