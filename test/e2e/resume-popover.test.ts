import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/core/time.ts';
import { writeMadeUp } from '../../src/engine/providers/gemini/made-up.ts';
import { BIN, spawnForTest } from '../support/home.ts';
import { takeNotifications } from './desktop.ts';
import { eventually, expectAccessible, launch, rowOf } from './launch.ts';
import { resumableHome } from './resumable.ts';

/** Electron numbers its blockers from 0. */
const blockers = (app) =>
  app.inMain(({ powerSaveBlocker }) => [0, 1, 2, 3].filter((id) => powerSaveBlocker.isStarted(id)).length);

const loadsTriggers = async (app) =>
  (await app.inMain(() => Object.keys(process.getBuiltinModule('module')._cache)))
    .filter((file) => file.endsWith('.cjs'))
    .some((file) => readFileSync(file, 'utf8').includes('launcher.worker.cjs'));

const halfPastMinute = (time) => time - (time % MINUTE) + 30 * SECOND;

test('one click arms a limited row and another cancels it, and nothing is loaded before', async () => {
  const home = resumableHome();
  const resetsAt = halfPastMinute(Date.now() + HOUR);
  const { id } = home.limited('Migrate', { resetsAt });
  const app = await launch(home);
  const page = await app.openPopover();
  const offer = rowOf(page, 'Migrate').getByRole('button', { name: 'Resume at the reset' });
  await offer.waitFor();
  await expectAccessible(app, page, 'offer');
  expect(await loadsTriggers(app)).toBe(false);

  await offer.dblclick();
  await page.getByText('Resumes at the reset').waitFor();
  expect(await home.triggers()).toMatchObject([{ sessionId: id, mode: 'after-reset', enabled: true }]);
  expect(await loadsTriggers(app)).toBe(true);
  expect(await blockers(app)).toBe(0);
  await expectAccessible(app, page, 'armed');

  await page.getByRole('button', { name: 'Cancel' }).click();
  await offer.waitFor();
  expect(await home.triggers()).toEqual([]);
});

test('a row names its obstacle until it is gone, and has no Cancel for a trigger that the user wrote', async () => {
  const home = resumableHome();
  const session = home.open('Migrate').hitLimit(Date.now() + HOUR);
  await home.run(['trigger', 'add', session.id, '--after-reset', '--message=Finish it']);
  const page = await (await launch(home)).openPopover();
  await page.getByText(/screen cannot be read.*exit that session/).waitFor();
  await page.getByText('Set to resume at').waitFor();
  session.exit();
  await page.getByText('Resumes at').waitFor();
  expect(await page.getByRole('button', { name: 'Cancel' }).count()).toBe(0);
});

test('a session without approvals is armed only after its exact command is confirmed', async () => {
  const home = resumableHome();
  const { id } = home.limited('Migrate', { mode: 'bypassPermissions' });
  const app = await launch(home);
  const page = await app.openPopover();
  await page.getByRole('button', { name: 'Resume at' }).click();
  expect(await page.getByRole('group', { name: 'Confirmation' }).textContent()).toMatch(
    new RegExp(`spend tokens.*claude -p --resume ${id} --permission-mode bypassPermissions`, 's'),
  );
  await expectAccessible(app, page, 'confirmation');
  expect(await home.triggers()).toEqual([]);
  await page.getByRole('button', { name: 'Allow without approvals' }).click();
  await page.getByText('Resumes at').waitFor();
  expect(await home.triggers()).toMatchObject([{ confirmation: null, enabled: true }]);
});

test('tonight arms the ticked sessions, and keeps the machine awake only while one is armed', async () => {
  const home = resumableHome();
  home.limited('Migrate');
  home.open('Out of reach');
  home.open('Left out');
  home.limited('Reckless', { mode: 'bypassPermissions' });
  home.open('Long done').finish();
  const first = await launch(home);
  const page = await first.openPopover();
  const box = (name) => page.getByRole('checkbox', { name });
  await page.getByRole('button', { name: 'Keep these going tonight' }).click();
  await page.getByRole('button', { name: 'Keep 3 going' }).waitFor();
  await page.getByText('not with its lid closed').waitFor();
  expect(
    await page
      .getByRole('listitem')
      .filter({ has: box('Out of reach') })
      .textContent(),
  ).toMatch(/Cannot be resumed.*exit that session/);
  await box('Left out').click();
  await box('Reckless').click();
  await page.getByText('--permission-mode bypassPermissions').waitFor();
  expect(await box('Reckless').isChecked()).toBe(false);
  await expectAccessible(first, page, 'tonight');
  await page.getByRole('button', { name: 'Allow without approvals' }).click();
  expect(await blockers(first)).toBe(0);

  await page.getByRole('button', { name: 'Keep 3 going' }).click();
  await page.getByText(/Awake for 3 sessions, until .*\d/).waitFor();
  expect(await blockers(first)).toBe(1);
  expect((await home.triggers()).map(({ title }) => title).sort()).toEqual(['Migrate', 'Out of reach', 'Reckless']);
  await expectAccessible(first, page, 'awake');
  await first.electron.close();

  const second = await launch(home);
  await eventually(() => blockers(second)).toBe(1);
  await (await second.openPopover()).getByRole('button', { name: 'Cancel all' }).click();
  await eventually(() => blockers(second)).toBe(0);
  expect(await home.triggers()).toEqual([]);
});

test('a limit that outlasts the night is named, and its row still offers the reset', async () => {
  const home = resumableHome();
  home.limited('Migrate', { resetsAt: Date.now() + 15 * HOUR });
  const page = await (await launch(home)).openPopover();
  await page.getByRole('button', { name: 'Keep these going tonight' }).click();
  const tooShort = page.getByText(/Cannot be resumed.*switches off before/);
  await tooShort.waitFor();
  await page.getByRole('radio', { name: '12 h' }).press('ArrowRight');
  await tooShort.waitFor({ state: 'detached' });
  await page.getByRole('radio', { name: '8 h' }).click();
  await page.getByRole('button', { name: 'Keep 1 going' }).click();
  await page.getByText('Awake for 1 session').waitFor();

  await page.getByRole('button', { name: 'Resume at' }).press('Enter');
  await page.getByText('Resumes at').waitFor();
  expect(await page.locator(':focus').textContent()).toContain('Migrate');
});

test('a file of triggers that cannot be read for a while does not let the machine sleep', async () => {
  const home = resumableHome();
  await home.run(['trigger', 'add', home.limited('Migrate').id, '--after-reset', '--keep-awake']);
  const app = await launch(home);
  await eventually(() => blockers(app)).toBe(1);
  home.write('data/triggers.json', '{ "trig');
  await (await app.openPopover()).getByText('triggers.json is repaired').waitFor();
  expect(await blockers(app)).toBe(1);
});

test('the machine may sleep again when the time is over', async () => {
  const home = resumableHome();
  const { id } = home.limited('Migrate');
  const app = await launch(home);
  await home.run(['trigger', 'add', id, '--after-reset', '--keep-awake', '--for', '0.0015']);
  await eventually(() => blockers(app)).toBe(1);
  await eventually(() => blockers(app)).toBe(0);
});

test.for(['app', 'daemon'])('a result is shown once when the %s is the one that acts', async (actor) => {
  const home = resumableHome();
  const { id } = home.open('Migrate').finish().exit();
  if (actor === 'daemon') {
    spawnForTest(process.execPath, [BIN, 'daemon'], { env: home.env, stdio: 'ignore' });
    await eventually(() => existsSync(join(home.data, 'acting.json'))).toBe(true);
  }
  const app = await launch(home);
  await home.run(['trigger', 'add', id, '--every', '0.001', '--max-runs', '1']);
  const results = [];
  const collect = () => results.push(...takeNotifications().filter(({ body }) => body.startsWith('Resumed: ran')));
  await expect.poll(collect, { timeout: 30_000, interval: 200 }).toBe(1);
  await (await app.openSettings('Auto-resume')).getByText('Paused after 1 run').waitFor();
  collect();
  expect(results).toMatchObject([{ title: 'Claude Code · shop · Auto-resume' }]);
  expect(JSON.parse(readFileSync(join(home.data, 'acting.json'), 'utf8')).pid === app.child.pid).toBe(actor === 'app');
  expect(home.calls()).toHaveLength(1);
});

test('a damaged file of triggers is named once', async () => {
  const home = resumableHome();
  home.write('data/triggers.json', '{ "version": 1, "trig');
  const page = await (await launch(home)).openPopover();
  await eventually(() => page.getByRole('list', { name: 'Problems' }).getByRole('listitem').allTextContents()).toEqual([
    expect.stringContaining('triggers.json is repaired'),
  ]);
});

test('"Resume now" takes up a lifted limit, and its result needs the user', async () => {
  const home = resumableHome();
  home.limited('Migrate', { resetsAt: Date.now() - MINUTE });
  const app = await launch(home);
  const page = await app.openPopover();
  await page.getByRole('button', { name: 'Resume now' }).dblclick();
  await page
    .getByRole('region', { name: 'Needs you' })
    .getByText(/Resumed: ran .* handed back control/)
    .waitFor();
  await expectAccessible(app, page, 'resumed');
  expect(home.calls()).toMatchObject([{ message: 'Continue where you left off.' }]);
  expect(await home.triggers()).toEqual([]);
});

test('a reply reaches a closed session once it is confirmed, and is copied for one out of reach', async () => {
  const home = resumableHome();
  const reckless = home.open('Reckless', 'bypassPermissions').finish();
  home.open('Out of reach').finish();
  const app = await launch(home);
  const page = await app.openPopover();
  async function reply(title, text) {
    await rowOf(page, title).hover();
    await rowOf(page, title).getByRole('button', { name: 'Reply…' }).click();
    await rowOf(page, title).getByRole('textbox', { name: 'Your reply' }).fill(text);
    if (title === 'Reckless') {
      reckless.exit();
      await eventually(async () => (await home.status()).sessions.find(({ id }) => id === reckless.id).open).toBe(
        false,
      );
    }
    await page.keyboard.press('Enter');
  }
  await reply('Reckless', 'The second, 订单');
  await page.getByText('Message: The second, 订单').waitFor();
  await expectAccessible(app, page, 'reply');
  expect(home.calls()).toEqual([]);
  await page.getByRole('button', { name: 'Allow without approvals' }).click();
  await eventually(home.calls).toMatchObject([{ message: 'The second, 订单' }]);

  await reply('Out of reach', 'The first');
  await page.getByText('Not sent. Your text is copied').waitFor();
  expect(await app.inMain(({ clipboard }) => clipboard.readText())).toBe('The first');
});

test('the row of an agent that cannot be resumed says why it offers nothing', async () => {
  const home = resumableHome();
  writeMadeUp(join(home.path, '.gemini'), { title: 'Sort photos' })
    .prompt()
    .hitLimit(Date.now() + HOUR);
  const app = await launch(home);
  const page = await app.openPopover();
  await rowOf(page, 'Sort photos').getByText('Gemini CLI sessions cannot be resumed safely').waitFor();
  expect(await page.getByRole('button', { name: /^Resume/ }).count()).toBe(0);
});
