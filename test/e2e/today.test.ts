import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchHome } from '../support/home.ts';
import { eventually, expectAccessible, launch } from './launch.ts';
import { afternoonZone, work, writeWorkingDay } from './working-day.ts';

const afternoonHome = () => scratchHome({ TZ: afternoonZone() });

async function openToday(app) {
  await (await app.openPopover()).getByRole('button', { name: 'Today' }).click();
  const page = await app.page('today');
  await page.locator('main[aria-busy=false]').waitFor();
  return page;
}

const lanesOf = (page) => page.getByRole('region', { name: 'Timeline' }).getByRole('listitem');
const headingOf = (page) => page.getByRole('heading', { level: 1 }).textContent();

test('an empty day says so, and fills as a session runs', async () => {
  const app = await launch(afternoonHome());
  const page = await openToday(app);
  await page.getByText('Nothing has run today').waitFor();
  await expectAccessible(app, page, 'an empty day');
  work(app.home.claude({ title: '<img src=x> Fix it', pid: process.pid }), 10, 0);
  await eventually(() => lanesOf(page).allTextContents()).toEqual([expect.stringContaining('<img src=x> Fix it')]);
  await page.getByText(/is still at work/).waitFor();
});

test('a working day shows what the command prints, and nothing is read until it is asked for', async () => {
  const home = afternoonHome();
  writeWorkingDay(home);
  const app = await launch(home);
  await app.openPopover();
  expect(existsSync(join(home.data, 'report-cache'))).toBe(false);

  const page = await openToday(app);
  const [agent, waiting, lost] = (await page.locator('.figures dt + dd').allTextContents()).map((text) =>
    text.trim().replace('hr', 'h'),
  );
  const { stdout } = await home.run(['report']);
  expect(stdout).toContain(`Agent time ${agent}   Waiting for you `);
  expect(stdout).toMatch(new RegExp(`Added up over the sessions:\\n.*Lost to limits and errors ${lost}\\n`));
  expect(waiting).toMatch(/^\d+ h/);
  expect(await lanesOf(page).count()).toBe(6);
  await page.getByRole('img', { name: /Usage limit at .* Resumed at/ }).waitFor();
  const story = page.getByRole('region', { name: /^Since you left/ }).getByRole('listitem');
  expect(await story.first().textContent()).toMatch(/^Upgrade the payment SDK.*asked for you/);
  await page.getByRole('radio', { name: 'Project' }).check();
  await page.getByRole('rowheader', { name: 'billing' }).waitFor();
  await expectAccessible(app, page, 'a working day');
});

test('earlier days are a step away', async () => {
  const home = afternoonHome();
  work(home.claude({ title: 'From yesterday' }), 25 * 60, 24 * 60).finish();
  const app = await launch(home);
  const page = await openToday(app);
  await page.keyboard.press('ArrowLeft');
  await lanesOf(page).getByText('From yesterday').waitFor();
  expect(await headingOf(page)).toMatch(/^Yesterday/);
  await page.getByRole('button', { name: 'Today' }).click();
  await page.getByRole('radio', { name: '7 days' }).check();
  const days = page.getByRole('region', { name: 'Timeline' }).getByRole('button');
  await eventually(() => days.count()).toBe(7);
  await page.getByRole('radiogroup', { name: 'Group tokens by' }).getByRole('radio', { name: 'Day' }).check();
  await expectAccessible(app, page, 'a week');
  await days.nth(1).click();
  await lanesOf(page).getByText('From yesterday').waitFor();
});

test('sixty sessions show the busiest, and the rest on request', async () => {
  const home = afternoonHome();
  for (let index = 0; index < 60; index++)
    work(home.claude({ title: `Task ${index}` }), 700 - index * 10, 695 - index * 11).finish();
  const app = await launch(home);
  const page = await openToday(app);
  expect(await lanesOf(page).count()).toBe(10);
  expect(await lanesOf(page).last().textContent()).toContain('Task 59');
  await page.getByRole('region', { name: 'Timeline' }).getByRole('button', { name: 'Show all 60' }).click();
  await eventually(() => lanesOf(page).count()).toBe(60);
  await expectAccessible(app, page, 'sixty sessions');
});

test('every session is in the list of tokens, and a new rate shows at once', async () => {
  const home = afternoonHome();
  for (let index = 0; index < 105; index++) work(home.codex(), 60, 59).finish().close();
  const app = await launch(home);
  const page = await openToday(app);
  await page.getByRole('radio', { name: 'Session' }).check();
  await page
    .getByRole('region', { name: /tokens/ })
    .getByRole('button', { name: 'Show all 105' })
    .waitFor();
  home.settings({ prices: [{ model: 'gpt-5', input: 0, output: 1000, cacheRead: 0 }] });
  await page.getByRole('heading', { name: /\$189\.00 at API prices/ }).waitFor();
});
