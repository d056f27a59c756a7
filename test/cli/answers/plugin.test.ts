import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { BIN, scratchHome, spawnForTest } from '../../support/home.ts';
import { hookOf, pluginIn } from './hook.ts';

const SILENT = { code: 0, stdout: '', stderr: '' };
const soon = (read) => expect.poll(read, { timeout: 20_000 });

async function installed() {
  const home = scratchHome();
  const session = home.claude({ pid: process.pid }).prompt().askToRun('npm publish');
  // The hook finds the CLI's entry by the name that the real one gives it.
  const registry = join(home.claudeRoot, 'sessions');
  const entry = join(registry, `${process.pid}.json`);
  renameSync(join(registry, readdirSync(registry)[0]), entry);
  await home.run(['plugin', 'install']);
  const startDaemon = async () => {
    spawnForTest(process.execPath, [BIN, 'daemon'], { env: home.env });
    await soon(async () => (await home.run(['plugin', 'status'])).stdout).not.toContain('neither does now');
  };
  return { home, session, entry, startDaemon, folder: pluginIn(home.claudeRoot) };
}

test('the plugin goes into each account’s folder, and out again, and a skill of that name is left alone', async () => {
  const home = scratchHome();
  const work = dirname(home.write('wörk $HOME/settings.json', '{ }'));
  home.write('.claude/skills/agent-island/SKILL.md', 'Mine');
  home.settings({ homes: [{ provider: 'claude', path: work, label: 'Work' }] });
  const states = async () =>
    JSON.parse((await home.run(['plugin', 'status', '--json'])).stdout).plugins.map((each) => each.installed);

  expect(await home.run(['plugin', 'install'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('left alone'),
  });
  expect(await states()).toEqual([false, true]);
  expect(await home.run(['plugin', 'remove', 'play'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Work'),
  });
  expect((await home.run(['plugin', 'remove'])).code).toBe(0);
  expect(await states()).toEqual([false, false]);
  expect(readdirSync(pluginIn(home.claudeRoot))).toEqual(['SKILL.md']);
  expect(readFileSync(join(work, 'settings.json'), 'utf8')).toBe('{ }');
});

test('the hook exits and prints nothing with no app, in a headless run, on bad input, and once removed', async () => {
  const { home, session, startDaemon } = await installed();
  const hook = hookOf(home, session);
  expect(await hook()).toEqual(SILENT);
  await startDaemon();
  expect(await hookOf(home, session, {}, { CLAUDE_CODE_SESSION_ATTENDED: '0' })()).toEqual(SILENT);
  expect(await hookOf(home, session, { session_id: '../x' })()).toEqual(SILENT);
  await home.run(['plugin', 'remove']);
  expect(await hook()).toEqual(SILENT);
});

test('an answer that the agent is not seen to take is not called allowed, and none is sent from inside an agent', async () => {
  const { home, session, entry, startDaemon } = await installed();
  await startDaemon();
  const ended = hookOf(home, session)();
  await soon(async () => (await home.status()).sessions[0].request.answerable).toBe(true);
  for (const variable of ['CLAUDECODE', 'CODEX_THREAD_ID']) {
    const inside = await home.run(['answer', session.id, '--allow'], { env: { ...home.env, [variable]: '1' } });
    expect(inside).toMatchObject({ code: 1, stderr: expect.stringContaining(variable) });
  }
  for (const flags of [[], ['--allow', '--deny'], ['--allow', '--message', 'x'], ['--allow', '--request', '']])
    expect((await home.run(['answer', session.id, ...flags])).code).toBe(1);

  const answers = Promise.all([1, 2].map(() => home.run(['answer', session.id, '--deny', '--json'])));
  expect(JSON.parse((await ended).stdout).hookSpecificOutput.decision.behavior).toBe('deny');
  rmSync(entry);
  const outcomes = (await answers).map(({ code, stdout }) => [code, JSON.parse(stdout).answered]);
  expect(outcomes).toEqual([
    [1, false],
    [1, false],
  ]);
});

test('after the program has moved, the hook is silent until the program points it at itself', async () => {
  const { home, session, startDaemon, folder } = await installed();
  const old = join(home.path, 'old app');
  cpSync(dirname(BIN), join(old, 'cli'), { recursive: true });
  await execa(process.execPath, [join(old, 'cli', 'agent-island.cjs'), 'plugin', 'install'], {
    env: home.env,
    extendEnv: false,
  });
  rmSync(old, { recursive: true });
  const hook = hookOf(home, session);
  expect(await hook()).toEqual(SILENT);

  await startDaemon();
  const launcher = readdirSync(folder).find((name) => name.startsWith('launch'));
  await soon(() => readFileSync(join(folder, launcher), 'utf8')).not.toContain('old app');
  void hook();
  await soon(async () => (await home.status()).sessions[0].request.answerable).toBe(true);
});

test.runIf(process.platform !== 'win32')(
  'with the program gone, the plugin goes with the last session, until the program is back',
  async () => {
    const { home, session, startDaemon, folder } = await installed();
    const { hooks } = JSON.parse(readFileSync(join(folder, 'hooks', 'hooks.json'), 'utf8'));
    const [{ command, args }] = hooks.SessionEnd[0].hooks;
    const staysAfterExitOf = async (pid: number) => {
      expect((await execa(command, args, { env: { CLAUDE_PID: String(pid) }, all: true })).all).toBe('');
      return existsSync(folder);
    };
    expect(await staysAfterExitOf(process.pid)).toBe(true);
    home.write(join(folder, 'launch.sh'), readFileSync(join(folder, 'launch.sh'), 'utf8').replaceAll(BIN, '/deleted'));
    expect(await hookOf(home, session)()).toEqual(SILENT);
    expect([await staysAfterExitOf(process.ppid), await staysAfterExitOf(process.pid)]).toEqual([true, false]);

    await startDaemon();
    await soon(() => existsSync(join(folder, 'hooks', 'hooks.json'))).toBe(true);
  },
);
