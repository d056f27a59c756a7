import { mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { HOUR, MINUTE } from '../../../src/core/time.ts';
import { isRunning } from '../../../src/system/processes/processes.ts';
import { idleProcess } from '../../support/home.ts';
import { eventually, machine } from './machine.ts';

const isPosix = process.platform !== 'win32';
const runsBecome = (box, runs) => eventually(() => expect(box.attempts()).toMatchObject(runs));
const noticesOf = (daemon) => daemon.printed().match(/Auto-resume.*/g) ?? [];

async function due(...flags) {
  const box = machine();
  const reset = box.meetsLimit();
  await box.trigger('add', box.id, '--after-reset', ...flags);
  const ahead = reset + 6000 - Date.now();
  box.setClockAhead(ahead);
  return { ...box, later: (by) => box.setClockAhead(ahead + by) };
}

test('a fast clock, an overload and a missing folder are tried again across a restart, as one run', async () => {
  const box = await due('--max-runs', '1');
  const env = { FAKE_TURN: 'same-limit,overload,answer' };
  const first = box.daemon(env);
  await runsBecome(box, [{ outcome: 'limited', retryAt: expect.any(Number) }]);
  first.process.kill('SIGKILL');
  await first.process;
  expect(await box.trigger('list')).toContain('Tries again at');

  box.later(2 * MINUTE);
  const second = box.daemon(env);
  await runsBecome(box, [{ outcome: 'error', tries: 2 }]);
  renameSync(box.project, `${box.project}2`);
  box.later(5 * MINUTE);
  await runsBecome(box, [{ obstacle: 'no-folder', tries: 3 }]);
  renameSync(`${box.project}2`, box.project);
  box.later(15 * MINUTE);
  await runsBecome(box, [{ outcome: 'ended', tries: 4, retryAt: null }]);
  expect(box.calls()).toHaveLength(3);
  expect(box.ledger().triggers).toMatchObject([{ runs: 1, failures: 0 }]);
  await eventually(() => expect([...noticesOf(first), ...noticesOf(second)]).toHaveLength(1));
}, 120_000);

test('--on-error takes up the error that is there, and counts each one that follows output', async () => {
  const box = machine();
  box.overloaded();
  await box.trigger('add', box.id, '--on-error', '--max-runs', '2');
  box.daemon({ FAKE_TURN: 'work-then-overload' });
  await runsBecome(box, [{ outcome: 'error', resumed: true }]);
  box.setClockAhead(2 * MINUTE);
  await runsBecome(box, [{}, { outcome: 'error', resumed: true }]);
  expect(box.ledger().triggers).toMatchObject([{ pausedBy: 'runs', failures: 0 }]);
}, 90_000);

test('a login error is not tried again', async () => {
  const box = await due('--on-error');
  box.daemon({ FAKE_TURN: 'login' });
  await runsBecome(box, [{ outcome: 'error', retryAt: null }]);
  expect(await box.list()).toMatchObject([
    { nextRunAt: null, warningCodes: ['error-not-retried'], history: [{ failed: true }] },
  ]);
}, 60_000);

test.for([
  ['linger', { outcome: 'ended', cutOff: 'lingered' }, 'did not exit'],
  ['hang', { outcome: 'unknown', cutOff: 'silent', retryAt: null }, 'produced nothing'],
])('a CLI that would %s for ever is ended, and the user is told', { timeout: 90_000 }, async ([turn, run, told]) => {
  const box = await due();
  const daemon = box.daemon({ FAKE_TURN: turn });
  await runsBecome(box, [{ process: expect.any(Object), resumed: turn === 'linger' }]);
  await eventually(() => expect(box.calls()).toHaveLength(1));
  box.later(HOUR);
  await runsBecome(box, [run]);
  await eventually(() => expect(daemon.printed()).toContain(told));
  expect(isRunning(box.calls()[0].pid)).toBe(false);
});

test('a run whose sender died before it recorded the process can still be stopped', async () => {
  const box = await due();
  await box.start(['trigger', 'run', box.id, '--no-wait'], { FAKE_TURN: 'endless' });
  await eventually(() => expect(box.calls()).toHaveLength(1));
  const ledger = box.ledger();
  ledger.attempts[0].process = null;
  writeFileSync(box.ledgerFile, JSON.stringify(ledger));
  await box.trigger('stop', box.id);
  await eventually(() => expect(isRunning(box.calls()[0].pid)).toBe(false));
}, 60_000);

test.runIf(isPosix)(
  "a run gets the login shell's variables, though the profile leaves a job running",
  async () => {
    const box = await due();
    writeFileSync(
      join(box.home, '.profile'),
      'export FROM_PROFILE="two\nlines"\necho Welcome\nsleep 600 &\necho $! >"$HOME/job"\n',
    );
    onTestFinished(() => void process.kill(Number(readFileSync(join(box.home, 'job'), 'utf8'))));
    await box.trigger('run', box.id);
    expect(box.calls()).toMatchObject([{ fromProfile: 'two\nlines' }]);
  },
  60_000,
);

test("nothing runs once its account's folder is taken out of the settings, and the user is told", async () => {
  const box = machine({ root: 'work' });
  const setHomes = (homes) => writeFileSync(join(box.data, 'config.json'), JSON.stringify({ version: 1, homes }));
  mkdirSync(box.data);
  setHomes([{ provider: 'claude', path: join(box.home, 'work'), label: 'Work' }]);
  box.meetsLimit();
  expect(await box.trigger('add', box.id, '--after-reset')).toContain('· Work ·');
  setHomes([]);
  box.setClockAhead(2 * HOUR);
  const daemon = box.daemon();
  await eventually(() => expect(daemon.printed()).toContain('removed from the settings'));
  expect(await box.list()).toMatchObject([{ nextRunAt: null, obstacleCode: 'account-removed' }]);
  expect(box.calls()).toEqual([]);
}, 60_000);

test('a trigger that ends before the reset names no run', async () => {
  const box = machine();
  box.meetsLimit();
  const row = JSON.parse(await box.trigger('add', box.id, '--after-reset', '--for', '10m', '--json'));
  expect(row).toMatchObject({ nextRunAt: null, statusCode: 'trigger-ends-first' });
  expect(await box.trigger('list')).toContain(', on until ');
  box.setClockAhead(HOUR);
  expect(await box.list()).toMatchObject([{ statusCode: 'trigger-time-over' }]);
});

test.runIf(isPosix)(
  'a session that two accounts share through a link is left alone while it works',
  async () => {
    const box = machine();
    const [work, { pid }] = [join(box.home, 'work'), idleProcess()];
    mkdirSync(join(work, 'sessions'), { recursive: true });
    symlinkSync(join(box.home, '.claude', 'projects'), join(work, 'projects'));
    mkdirSync(box.data);
    writeFileSync(
      join(box.data, 'config.json'),
      JSON.stringify({ version: 1, homes: [{ provider: 'claude', path: work, label: 'Work' }] }),
    );
    box.prompts();
    box.says('Done.');
    await box.trigger('add', box.id, '--every', '1');
    box.prompts();
    writeFileSync(join(work, 'sessions', `${pid}.json`), JSON.stringify({ pid, sessionId: box.id, status: 'busy' }));
    expect((await box.start(['trigger', 'run', box.id])).stdout).toContain('The session is working');
    expect(box.calls()).toEqual([]);
  },
  60_000,
);

test('a session with two terminals is left alone while either works', async () => {
  const box = await due();
  box.later(-HOUR);
  box.prompts(undefined, 0);
  for (const status of ['busy', 'idle']) {
    const { pid } = idleProcess();
    const entry = { pid, sessionId: box.id, status, statusUpdatedAt: Date.now() };
    writeFileSync(join(box.home, '.claude', 'sessions', `${pid}.json`), JSON.stringify(entry));
  }
  expect((await box.start(['trigger', 'run', box.id])).stdout).toContain('The session is working');
}, 60_000);
