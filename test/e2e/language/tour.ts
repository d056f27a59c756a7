import type { Words } from '../../../src/ui/i18n/words.ts';
import { movePointer } from '../desktop.ts';
import { eventually, leaveList, rowOf } from '../launch.ts';
import { button, openWindow, REQUESTS, rareRows, sendRows, writeSessions } from './scene.ts';

interface Tour {
  app;
  words: Words;
  /** Called at each state of each window. */
  look(page, name: string): Promise<void>;
}

async function emptyWindows({ app, words, look }: Tour): Promise<void> {
  const today = await openWindow(app, 'today');
  await today.getByText(words.report.nothingToday).waitFor();
  await look(today, 'today-empty');
  await today.close();
  const page = await app.openPopover();
  await page.getByText(words.app.empty.title).waitFor();
  await look(page, 'popover-empty');
}

async function requests({ app, look }: Tour): Promise<void> {
  const page = await app.openPopover();
  for (const [name, row] of Object.entries(REQUESTS)) {
    await sendRows(app, [row]);
    await page.locator('.request').waitFor();
    await look(page, `request-${name}`);
    await sendRows(app, [], [row]);
    await page.locator('.row').waitFor({ state: 'detached' });
  }
  const rows = rareRows();
  for (const part of [rows.slice(0, 7), rows.slice(7)]) {
    await sendRows(app, part);
    await page.locator('.row').first().waitFor();
    await look(page, `rows-from-${part[0].id}`);
    await sendRows(app, [], part);
    await eventually(() => page.locator('.row').count()).toBe(0);
  }
}

async function popover({ app, words, look }: Tour): Promise<void> {
  const { row, toolbar, list } = words.app;
  const page = await app.openPopover();
  await page.locator('.usage').waitFor();
  await button(rowOf(page, 'Миграция'), words.autoResume.row.resumeAt).waitFor();
  await look(page, 'popover');
  await button(rowOf(page, 'Платежи'), row.answer).click();
  await button(page, words.answers.plugin.add).waitFor();
  await look(page, 'plugin-offer');
  await button(rowOf(page, 'Миграция'), words.autoResume.row.resumeAt).click();
  await button(rowOf(page, 'Миграция'), words.autoResume.cancel).waitFor();
  const finished = rowOf(page, 'Корзина');
  for (const name of [row.mute, words.autoResume.row.reply]) {
    await finished.locator('.row-head').hover();
    await button(finished, name).click();
  }
  await finished.getByRole('textbox').fill('Дальше');
  await look(page, 'reply');
  await page.keyboard.press('Enter');
  await finished.locator('.reply-box .notes').waitFor();
  await look(page, 'reply-not-sent');
  await button(page, list.dismissAll).click();
  await button(page, list.undo).waitFor();
  await leaveList(page);
  await page.getByLabel(list.filter).focus();
  await eventually(() => page.locator('.row[style*=max-height]').count()).toBe(0);
  await look(page, 'dismissed');
  await button(page, list.undo).click();

  await page.getByLabel(list.filter).fill('ъъъ');
  await page.getByText(list.noMatch).waitFor();
  await look(page, 'no-match');
  await button(page, list.clearFilter).click();

  await button(page, toolbar.tonight).click();
  await page.getByRole('checkbox', { name: 'Справка' }).waitFor();
  await look(page, 'tonight');
  await page.locator('.tonight [data-kind=primary]').click();
  await button(page, words.autoResume.awake.cancelAll).waitFor();
  await button(page, toolbar.pause).click();
  await button(page, toolbar.resume).waitFor();
  await look(page, 'awake-and-paused');
  await button(page, words.autoResume.awake.cancelAll).click();
  await button(page, toolbar.resume).click();
}

async function island({ app, look }: Tour): Promise<void> {
  const page = await app.page('island');
  await page.locator('.island').dispatchEvent('pointerenter');
  await page.locator('.row').first().waitFor();
  await look(page, 'island');
  await page.locator('.island').dispatchEvent('pointerleave');
}

async function settings({ app, words, look }: Tour): Promise<void> {
  const { section, list, editor, card, consent, cancel } = words.autoResume;
  const page = await openWindow(app, 'settings');
  await button(page, section).waitFor();
  for (const [index, tab] of (await page.getByRole('navigation').getByRole('button').all()).entries()) {
    await tab.click();
    await page.locator('main:visible .card').first().waitFor();
    await look(page, `settings-${index}`);
  }
  await button(page, section).click();
  await button(page, card.startDelete).click();
  await look(page, 'trigger-delete');
  await button(page, card.keep).click();
  await button(page, list.add).click();
  await page.getByRole('button', { name: 'Корзина' }).waitFor();
  await look(page, 'trigger-picker');
  await page.getByRole('button', { name: 'Корзина' }).click();
  await page.getByRole('textbox', { name: editor.message }).fill('Дальше');
  for (const [mode, name] of Object.entries(editor.modes)) {
    await page.getByRole('radio', { name, exact: true }).click();
    await look(page, `trigger-${mode}`);
  }
  await page.getByRole('switch', { name: editor.skipApprovals.label }).click();
  await button(page, editor.addAsking).click();
  await button(page, consent.agree).waitFor();
  await look(page, 'trigger-consent');
  await button(page, cancel).click();
  await page.close();
}

async function today({ app, words: { report }, look }: Tour): Promise<void> {
  const page = await openWindow(app, 'today');
  await page.getByText('Утро').first().waitFor();
  await look(page, 'today');
  await page.getByRole('radio', { name: report.periodOf(7), exact: true }).check();
  await page.getByRole('heading', { name: report.lastDays(7) }).waitFor();
  for (const [grouping, name] of Object.entries(report.groupings)) {
    await page.getByRole('radiogroup', { name: report.groupBy }).getByRole('radio', { name }).check();
    await page.locator('main[aria-busy=false]').waitFor();
    await look(page, `week-by-${grouping}`);
  }
  await page.close();
}

/** Shows every window in each of its states, from an empty home on. Returns the session that is left at work. */
export async function takeTour(tour: Tour) {
  const { home } = tour.app;
  // A list under the pointer keeps its rows' heights, whatever they come to hold.
  movePointer({ x: 20, y: 400, width: 0, height: 0 });
  await emptyWindows(tour);
  await requests(tour);
  const { limited, working } = writeSessions(home);
  await popover(tour);
  await island(tour);
  await home.run(['trigger', 'add', limited.id, '--every', '2.5', '--on-error', '--for', '30', '--message=Дальше']);
  await settings(tour);
  await today(tour);
  return working;
}
