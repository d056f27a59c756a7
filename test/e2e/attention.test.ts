import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR } from '../../src/core/time.ts';
import { scratchHome } from '../support/home.ts';
import { replies, writeBusyDay } from './busy-day.ts';
import { eventually, expectAccessible, launch, leaveList, rowOf, titlesIn, working } from './launch.ts';

const topsOf = (page) =>
  page
    .locator('.row')
    .evaluateAll((rows) =>
      rows.map((row) => `${row.querySelector('.row-title').textContent} ${row.getBoundingClientRect().top}`),
    );

test('nothing moves under the pointer, a double click dismisses one, and a dismissal can be undone', async () => {
  const home = scratchHome();
  working(home, { title: 'Older' }).ago(5000).finish();
  working(home, { title: 'Newer' }).finish();
  const late = working(home, { title: 'Late' });
  working(home, { title: 'Last', ago: 60_000 });
  const page = await (await launch(home)).openPopover();
  await rowOf(page, 'Newer').hover();
  const before = await topsOf(page);

  replies(late, 'This reply is long enough to take a second line of its row, which would push the next row down.');
  working(home, { title: 'Newcomer' }).askToRun('ls');
  await rowOf(page, 'Late').getByText('Your turn').waitFor();
  await eventually(() => titlesIn(page, 'Just in')).toEqual(['Newcomer']);
  await rowOf(page, 'Newer').getByRole('button', { name: 'Dismiss' }).dblclick();
  await page.getByText('Dismissed 1').waitFor();
  expect((await topsOf(page)).slice(0, 4)).toEqual(before);

  await leaveList(page);
  await eventually(() => titlesIn(page, 'Needs you')).toEqual(['Newcomer', 'Late', 'Older']);
  await page.getByRole('button', { name: 'Dismiss all' }).click();
  await eventually(() => titlesIn(page, 'Needs you')).toEqual(['Newcomer']);
  await page.getByRole('button', { name: 'Undo' }).click();
  await eventually(() => titlesIn(page, 'Needs you')).toEqual(['Newcomer', 'Late', 'Older']);
});

test('the selection stays on its session', async () => {
  const home = scratchHome();
  const [selected, other] = [working(home, { title: 'Selected' }), working(home, { title: 'Other', ago: 60_000 })];
  const page = await (await launch(home)).openPopover();
  await page.keyboard.press('ArrowDown');
  const before = await topsOf(page);
  other.askToRun('ls');
  selected.finish();
  await Promise.all(['Needs approval', 'Your turn'].map((text) => page.getByText(text).waitFor()));
  expect(await page.locator(':focus').textContent()).toContain('Selected');
  expect(await topsOf(page)).toEqual(before);

  await page.keyboard.press('ArrowLeft');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Dismiss');
  selected.prompt();
  await eventually(() => page.locator(':focus').allTextContents()).toEqual([
    expect.stringMatching(/Selected.*Thinking/),
  ]);
});

test('a hidden popover is told nothing, and then only what changed', async () => {
  const home = scratchHome();
  const [changing] = ['Changing', 'Steady'].map((title) => working(home, { title }));
  const app = await launch(home);
  const page = await app.openPopover();
  await page.keyboard.press('Escape');
  await eventually(() => app.window('popover')).toMatchObject({ visible: false });
  await page.evaluate(() => {
    window.bridge.watch(({ rows }) => window.told?.push(...rows.changed.map(({ title }) => title)));
    window.told = [];
  });
  changing.finish();
  await eventually(() => app.traced('icon-set').at(-1)).toBe('claude=your-turn');
  expect(await page.evaluate(() => window.told)).toEqual([]);
  await app.openPopover();
  await eventually(() => titlesIn(page, 'Needs you')).toEqual(['Changing']);
  expect(await page.evaluate(() => window.told)).toEqual(['Changing']);
});

test('eight requests fit above two accounts’ gauges, and twenty failed runs are one calm row', async () => {
  const home = scratchHome();
  for (let wait = 1; wait <= 8; wait++)
    working(home, { title: `Waited ${wait}` })
      .ago(wait * 1000)
      .askToRun('npm run migrate -- --env staging');
  working(home)
    .hitLimit(Date.now() + HOUR)
    .exit();
  home
    .codex()
    .prompt()
    .usage(70, Date.now() + 3 * HOUR);
  for (let run = 0; run < 20; run++) home.claude({ headless: true, cwd: '/scripts' }).prompt().fail('API Error: 500');
  const page = await (await launch(home)).openPopover();
  const titles = await titlesIn(page, 'Needs you');
  expect([titles[0], titles[7], titles.slice(9)]).toEqual(['Waited 8', 'Waited 1', ['20 headless runs']]);
  const spare = () =>
    page.evaluate(
      () =>
        document.querySelector('main').getBoundingClientRect().bottom -
        document.querySelectorAll('.row')[7].getBoundingClientRect().bottom,
    );
  await eventually(spare).toBeGreaterThanOrEqual(0);
  expect(await page.locator('.gauge-pace').textContent()).toMatch(/^runs out in 5\d min/);
  await rowOf(page, '20 headless runs').getByRole('button', { name: 'Show more' }).click();
  expect(await page.locator('.row[data-run=true]').count()).toBe(20);
});

test('rows show the reply and the step in hand, and typing filters them, but not in mid-composition', async () => {
  const home = scratchHome();
  const day = writeBusyDay(home);
  const app = await launch(home);
  for (const session of Object.values(day)) session.close();
  const page = await app.openPopover();
  const titles = () => page.locator('.row-title').allTextContents();
  expect(await rowOf(page, 'onboarding').textContent()).toMatch(/Writing the FAQ.*3\/5/);
  expect(await rowOf(page, 'checkout race').locator('.row-detail').textContent()).toBe(
    'The second needs a migration. Which one do you prefer?',
  );
  await rowOf(page, 'checkout race').getByRole('button', { name: 'Show more' }).click();
  await page.getByText('Lock the cart row').waitFor();
  await expectAccessible(app, page, 'a busy day');

  await page.keyboard.type('SHOP sdk');
  await eventually(titles).toEqual(['Upgrade the payment SDK']);
  await page.keyboard.press('Escape');
  await eventually(titles).toHaveLength(4);

  const ime = await page.context().newCDPSession(page);
  await ime.send('Input.imeSetComposition', { text: 'jian', selectionStart: 4, selectionEnd: 4 });
  expect([await page.getByLabel('Filter sessions').inputValue(), (await titles()).length]).toEqual(['jian', 4]);
  await ime.send('Input.insertText', { text: '检索' });
  await page.getByText('No session matches').waitFor();
});

test('a banner that is closed stays closed', async () => {
  const home = scratchHome();
  home.settings({ island: 'sideways' });
  working(home);
  const first = await launch(home);
  const page = await first.openPopover();
  await page.getByText('agent-island statusline').waitFor();
  const close = page.getByRole('button', { name: 'Close this message' });
  for (const left of [1, 0]) {
    await close.first().click();
    await eventually(() => close.count()).toBe(left);
  }
  await eventually(() => JSON.parse(readFileSync(join(home.data, 'closed-banners.json'), 'utf8')).closed).toHaveLength(
    2,
  );
  await first.electron.close();
  const again = await (await launch(home)).openPopover();
  await again.locator('.row').waitFor();
  expect(await again.getByRole('button', { name: 'Close this message' }).count()).toBe(0);
});

test('a row gives its todos, a question asked in passing, and its context once that is nearly full', async () => {
  const home = scratchHome();
  writeBusyDay(home);
  const session = home.codex({ title: 'Long haul' }).prompt();
  const event = (payload) => session.write({ type: 'event_msg', timestamp: new Date().toISOString(), payload });
  const uses = (total_tokens) =>
    event({ type: 'token_count', info: { last_token_usage: { total_tokens }, model_context_window: 100_000 } });
  uses(79_000);
  event({ type: 'item_completed', item: { type: 'AgentMessage', delivery: 'async', questions: [{ title: 'Tabs?' }] } });
  const page = await (await launch(home)).openPopover();
  await rowOf(page, 'Long haul').getByText('Asks: Tabs?').waitFor();
  expect(await page.locator('.row-todos').innerText()).toMatch(/^3\D+5$/);
  expect(await page.locator('.row-context').count()).toBe(0);
  uses(86_000);
  await eventually(() => page.locator('.row-context').allInnerTexts()).toEqual([expect.stringContaining('86%')]);
});
