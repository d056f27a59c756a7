import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR } from '../../src/core/time.ts';
import { MadeUpCodex } from '../../src/engine/providers/codex/made-up.ts';
import { scratchHome } from '../support/home.ts';
import { eventually, launch, leaveList, rowOf, titlesIn, working } from './launch.ts';

async function act(page, title, action) {
  await rowOf(page, title).hover();
  await rowOf(page, title).getByRole('button', { name: action }).click();
  await leaveList(page);
}

test('with no sessions it says where it looked, and it grows and shrinks to fit them', async () => {
  const app = await launch();
  const page = await app.openPopover();
  expect(await page.locator('.empty code').allTextContents()).toEqual(
    expect.arrayContaining(['~/.claude', '~/.codex']),
  );
  const overflow = () => page.locator('main').evaluate((main) => main.scrollHeight - main.clientHeight);
  await eventually(overflow).toBe(0);

  const five = Array.from({ length: 5 }, () => working(app.home));
  await eventually(() => page.locator('.row').count()).toBe(5);
  await eventually(overflow).toBe(0);
  const { height } = await app.window('popover');

  for (const session of five) session.finish().exit();
  await page.getByRole('button', { name: 'Show 2 more' }).waitFor();
  await eventually(async () => (await app.window('popover')).height).toBeLessThan(height);
  await page.getByRole('button', { name: 'Show 2 more' }).click();
  await leaveList(page);

  for (let index = 0; index < 35; index++) working(app.home);
  await eventually(() => page.locator('.row').count()).toBe(40);
  await eventually(async () => (await app.window('popover')).height).toBeGreaterThan(height);
  expect(await overflow()).toBeGreaterThan(0);
});

test('rows are grouped, and give project, branch, reason, detail and time', async () => {
  const home = scratchHome();
  working(home, { title: 'Publish', branch: 'release' }).askToRun('npm publish');
  working(home, { title: 'Limited' }).hitLimit(Date.now() + 2.51 * HOUR);
  working(home, { title: 'Old' }).finish().exit();
  const search = home.codex({ title: '检索服务', cwd: '/srv/search' }).prompt();
  const page = await (await launch(home)).openPopover();

  await eventually(() => titlesIn(page, 'Needs you')).toEqual(['Publish', 'Limited']);
  expect(await titlesIn(page, 'Working')).toEqual(['检索服务']);
  expect(await titlesIn(page, 'Earlier')).toEqual(['Old']);
  expect(await rowOf(page, 'Publish').textContent()).toMatch(/\d+ s.*Needs approval.*shop-api.*release.*npm publish/);
  const limit = await rowOf(page, 'Limited').textContent();
  expect([limit.includes('Usage limit · resets'), limit.match(/\d\d:\d\d/g).length]).toEqual([true, 1]);

  search.finish();
  await eventually(() => titlesIn(page, 'Needs you')).toContain('检索服务');
  expect(await page.locator('header').textContent()).toMatch(/Claude Code2 need you.*Codex1 needs you/);
});

test('a labelled folder’s rows and gauges carry its label', async () => {
  const home = scratchHome();
  const path = join(home.path, 'work');
  home.settings({ homes: [{ provider: 'codex', path, label: 'Work' }] });
  new MadeUpCodex(path, { title: 'Billing', ago: 190_000 }).prompt().usage(62).close();
  const page = await (await launch(home)).openPopover();
  expect(await rowOf(page, 'Billing').locator('.tag').textContent()).toBe('Work');
  expect(await page.getByRole('list', { name: 'Usage limits' }).textContent()).toMatch(
    /CodexWork3 min ago5 hours62%resets .*\d\d:\d\d.*Week37%resets in 3 d/,
  );
});

test('dismissing calms the icon, a folder opens, and only a closed session offers its resume command', async () => {
  const home = scratchHome();
  working(home, { title: 'Finished', cwd: home.path }).finish();
  const closed = working(home, { title: 'Gone' }).finish().exit();
  const app = await launch(home);
  const page = await app.openPopover();

  await act(page, 'Finished', 'Dismiss');
  await eventually(() => app.traced('icon-set').at(-1)).toBe('claude=idle');
  await eventually(() => titlesIn(page, 'Open')).toContain('Finished');

  await act(page, 'Finished', 'Open the folder');
  await eventually(app.opened).toEqual([home.path]);
  await act(page, 'Gone', 'Open the folder');
  await eventually(() => page.getByRole('status').textContent()).toBe('That folder is not on this computer.');

  expect(await rowOf(page, 'Finished').getByRole('button', { name: 'Copy' }).count()).toBe(0);
  await act(page, 'Gone', 'Copy the resume command');
  await eventually(() => app.inMain(({ clipboard }) => clipboard.readText())).toContain(closed.id);
});

test('arrow keys move through rows and their actions, Enter acts and Escape closes', async () => {
  const home = scratchHome();
  working(home, { title: 'First' }).finish();
  working(home, { title: 'Second' });
  const app = await launch(home);
  const page = await app.openPopover();
  const focusAfter = async (key) => {
    await page.keyboard.press(key);
    return page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  };
  expect(await focusAfter('ArrowDown')).toContain('First');
  expect(await focusAfter('ArrowDown')).toContain('Second');
  expect(await focusAfter('ArrowUp')).toContain('First');
  expect(await page.locator(':focus').evaluate((row) => getComputedStyle(row).outlineWidth)).toBe('2px');
  expect(await focusAfter('ArrowLeft')).toBe('Dismiss');
  await page.keyboard.press('Enter');
  await eventually(() => page.locator(':focus').getAttribute('aria-label')).toBe('Bring back');
  await page.keyboard.press('Escape');
  await eventually(() => app.window('popover')).toMatchObject({ visible: false });
});

test('a corrupt settings file is named in the popover', async () => {
  const home = scratchHome();
  home.settings('{"island": ');
  const page = await (await launch(home)).openPopover();
  expect(await page.getByRole('list', { name: 'Problems' }).textContent()).toMatch(/config\.json\.corrupt.*not valid/);
});

test('a crashed page comes back', async () => {
  const home = scratchHome();
  working(home, { title: 'Survivor' });
  const app = await launch(home);
  await app.openPopover();
  const text = await app.inMain(async ({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    process.kill(contents.getOSProcessId(), 'SIGKILL');
    await new Promise((loaded) => contents.once('did-finish-load', loaded));
    return contents.executeJavaScript('document.body.textContent');
  });
  expect(text).toContain('Survivor');
});
