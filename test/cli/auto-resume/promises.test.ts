import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { HOUR, iso } from '../../../src/core/time.ts';
import { writeMadeUp } from '../../../src/engine/providers/copilot/made-up.ts';
import { idleProcess, scratchHome } from '../../support/home.ts';
import { eventually, machine } from './machine.ts';

vi.setConfig({ testTimeout: 120_000 });

const printedBy = async (box, ...args) => JSON.parse((await box.start([...args, '--json'])).stdout);
const rowOf = async (box) => (await printedBy(box, 'status')).sessions[0];
const isPromised = async (box) => Boolean((await rowOf(box)).trigger?.resumesAt);
const promiseBecomes = (box, wanted) => eventually(async () => expect(await isPromised(box)).toBe(wanted));

test('a row promises a resume only while this machine can make it, and losing that is told once', async () => {
  const box = machine();
  box.meetsLimit();
  renameSync(box.project, `${box.project}2`);
  await box.trigger('add', box.id, '--after-reset');
  const daemon = box.daemon();
  await eventually(() => expect(daemon.printed()).toContain('Running triggers'));
  expect(await isPromised(box)).toBe(false);

  renameSync(`${box.project}2`, box.project);
  await promiseBecomes(box, true);

  const { pid } = idleProcess();
  const entry = join(box.home, '.claude', 'sessions', `${pid}.json`);
  writeFileSync(entry, JSON.stringify({ pid, sessionId: box.id, status: 'idle' }));
  await promiseBecomes(box, false);
  expect((await box.start(['status'])).stdout).not.toContain('Will resume');

  rmSync(entry);
  await promiseBecomes(box, true);
  expect(daemon.printed().match(/Will not run.*/g)).toEqual([expect.stringContaining('no plugin waits in it')]);
});

test('a row promises nothing while neither the app nor the daemon runs', async () => {
  const box = machine();
  box.meetsLimit();
  await box.trigger('add', box.id, '--after-reset');
  expect(await isPromised(box)).toBe(false);
  const daemon = box.daemon();
  await promiseBecomes(box, true);
  daemon.process.kill('SIGKILL');
  await promiseBecomes(box, false);
});

test('a resume leaves a session its name, in the list and in the report', async () => {
  const box = machine();
  box.meetsLimit();
  await box.trigger('add', box.id, '--after-reset', '--message=Go on');
  for (let runs = 0; runs < 2; runs++) await box.trigger('run', box.id);
  const { lanes } = await printedBy(box, 'report', '--days', '2');
  expect([(await rowOf(box)).title, lanes[0].title]).toEqual(['Fix the basket', 'Fix the basket']);
});

test('a cancelled continue still stands when a background command meets the limit again', async () => {
  const box = machine();
  const resetsAt = box.meetsLimit() / 1000;
  await box.trigger('add', box.id, '--after-reset');
  const daemon = box.daemon();
  box.write({
    type: 'system',
    subtype: 'informational',
    content: 'Automatic continue cancelled · /rate-limit-options',
  });
  await eventually(() => expect(box.attempts()).toMatchObject([{ obstacle: 'cancelled' }]));

  const { key } = await rowOf(box);
  const content = '<task-notification><task-id>b1</task-id><status>completed</status></task-notification>';
  box.write({ type: 'user', origin: { kind: 'task-notification' }, message: { content } }, 0);
  const limit = { isApiErrorMessage: true, error: 'rate_limit', quotaLimits: { status: 'rejected', resetsAt } };
  box.says("You've hit your 5-hour limit", limit, 0);
  expect((await rowOf(box)).key).not.toBe(key);
  box.setClockAhead(2 * HOUR);
  await eventually(() => expect(box.ledger().triggers[0].handled).toEqual([resetsAt * 1000]));
  expect([box.calls(), box.attempts().length, daemon.printed().match(/Skipped/g)]).toEqual([[], 1, ['Skipped']]);
});

test.runIf(process.platform !== 'win32')('a trigger follows its session to an account that shares it', async () => {
  const box = machine();
  const work = join(box.home, 'work');
  for (const folder of [join(work, 'sessions'), box.data]) mkdirSync(folder, { recursive: true });
  symlinkSync(join(box.home, '.claude', 'projects'), join(work, 'projects'));
  const homes = [{ provider: 'claude', path: work, label: 'Work' }];
  writeFileSync(join(box.data, 'config.json'), JSON.stringify({ version: 1, homes }));
  box.prompts();
  box.says('Done.');
  await box.trigger('add', box.id, '--after-reset');
  box.daemon();

  // What Claude Code leaves in the folder of the account that runs a session.
  mkdirSync(join(work, 'session-env', box.id), { recursive: true });
  box.meetsLimit(0);
  await eventually(async () => expect(await box.list()).toMatchObject([{ account: 'Work', obstacle: null }]));
  box.setClockAhead(2 * HOUR);
  await eventually(() => expect(box.attempts()).toMatchObject([{ outcome: 'ended' }]));
  expect(box.calls()).toMatchObject([{ root: work }]);
});

test.for(['was turned off · this task will not resume on its own', 'did not run · the continuation was blocked'])(
  'after "Automatic continue %s" the session needs the user',
  async (words) => {
    const box = machine();
    box.meetsLimit();
    const { pid } = idleProcess();
    const entry = JSON.stringify({ pid, sessionId: box.id, status: 'idle' });
    writeFileSync(join(box.home, '.claude', 'sessions', `${pid}.json`), entry);
    for (const content of ['Usage limit reached · continuing automatically at 3pm', `Automatic continue ${words}`])
      box.write({ type: 'system', subtype: 'informational', content });
    expect(await rowOf(box)).toMatchObject({ autoContinue: 'gave-up', needsYou: true });
  },
);

test('a Codex limit that outlasts its reset keeps that reset, and is not put off until tomorrow', async () => {
  const home = scratchHome();
  const reset = Math.floor(Date.now() / 1000 - 600) * 1000;
  home.codex().prompt().hitLimit(reset);
  expect((await home.status()).sessions).toMatchObject([{ reason: 'limited', resetsAt: iso(reset) }]);
});

test('a typing mistake in the settings is named by its line, and removes no account', async () => {
  const box = machine({ root: 'work' });
  const homes = JSON.stringify([{ provider: 'claude', path: join(box.home, 'work'), label: 'Work' }]);
  const save = (comma) => writeFileSync(join(box.data, 'config.json'), `{\n"homes": ${homes}${comma}\n"wsl": false\n}`);
  mkdirSync(box.data);
  save(',');
  box.meetsLimit();
  await box.trigger('add', box.id, '--after-reset');
  save('');
  expect((await printedBy(box, 'status')).problems).toMatchObject([{ message: expect.stringContaining('line 3') }]);
  box.setClockAhead(2 * HOUR);
  box.daemon();
  await eventually(() => expect(box.attempts()).toMatchObject([{ outcome: 'ended' }]));
});

test('a connection that Copilot CLI lost is an error that may pass', async () => {
  const home = scratchHome();
  const message =
    'Last error: error sending request for url (http://model): connection closed before message completed';
  writeMadeUp(join(home.path, '.copilot'), {})
    .prompt()
    .write({ type: 'session.error', timestamp: iso(Date.now()), data: { errorType: 'query', message } });
  expect((await home.status()).sessions).toMatchObject([{ reason: 'error', errorKind: 'passing' }]);
});
