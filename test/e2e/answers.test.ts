import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, question } from '../live/answering.ts';
import { lagging } from '../live/rig/model.ts';
import { launchWithRig } from './answering.ts';
import { click, movePointer } from './desktop.ts';
import { eventually, expectAccessible } from './launch.ts';

test('the row offers the plugin, and then answers the real Claude Code by mouse and by key', async () => {
  const { rig, app } = await launchWithRig();
  const terminal = await rig.open('claude');
  const page = await app.openPopover();
  const button = (name: string | RegExp) => page.locator('.request').getByRole('button', { name });
  const shown = () =>
    page
      .locator('.request-text')
      .allInnerTexts()
      .then((texts) => texts.join());
  const told = (text: string) => eventually(() => JSON.stringify(rig.model.requests.at(-1).body)).toContain(text);
  const has = (name: string) => existsSync(join(rig.project, name));
  const steady = () => button('Allow').click({ trial: true });

  rig.model.script('Start', lagging({ ask: 'touch first' }));
  await terminal.submit('Start');
  await eventually(shown).toBe('touch first');
  await button('Add plugin').waitFor();
  expect(await button('Allow').count()).toBe(0);
  await expectAccessible(app, page, 'the offer');
  const settings = readFileSync(join(rig.home, '.claude', 'settings.json'), 'utf8');
  await button('Add plugin').click();
  await page.getByText('/reload-plugins').waitFor();
  expect(readFileSync(join(rig.home, '.claude', 'settings.json'), 'utf8')).toBe(settings);
  await terminal.approve();
  await terminal.see('The basket adds up now.');
  await terminal.submit('/reload-plugins');
  await terminal.see(/Reloaded/);

  const path = join(rig.project, 'basket.js');
  writeFileSync(path, 'export function total(items) {\n  const sum = add(items);\n  return Math.floor(sum);\n}\n');
  rig.model.script(
    'Go on',
    { ask: 'touch second' },
    call('Write', { file_path: join(rig.project, 'long.txt'), content: `a\u202eb\n${'line\n'.repeat(40)}` }),
    call('Read', { file_path: path }),
    call('Edit', { file_path: path, old_string: 'Math.floor(sum)', new_string: 'Math.round(sum * 100) / 100' }),
    call('AskUserQuestion', { questions: [{ ...question('Which store?', 'Postgres', 'Redis'), multiSelect: false }] }),
    call('AskUserQuestion', { questions: [{ ...question('Which days?', 'Monday', 'Friday'), multiSelect: true }] }),
  );
  // Clicks in the very moment that Allow appears, and that it moves.
  await page.evaluate(() => {
    const observer = new MutationObserver(() => {
      const allow = document.querySelector<HTMLElement>('.request [data-key=y]');
      if (!allow) return;
      observer.disconnect();
      setTimeout(() => allow.click(), 50);
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  await terminal.submit('Go on');
  await steady();
  await button('Allow').evaluate((allow: HTMLElement) => {
    allow.parentElement.style.marginTop = '1px';
    allow.click();
  });
  await steady();
  await button('Allow').press('Enter');
  await expectAccessible(app, page, 'a command');
  expect([await shown(), has('second')]).toEqual(['touch second', false]);
  await page.keyboard.press('Control+y');
  await page.getByRole('status').getByText('Allowed').waitFor();
  expect(has('second')).toBe(true);

  await eventually(shown).toContain('a<U+202E>b');
  await button('Deny').click({ trial: true });
  expect(await button('Allow').isDisabled()).toBe(true);
  await expectAccessible(app, page, 'a long edit');
  await page.locator('.request-text').press('End');
  await steady();
  await page.getByLabel('Reason to deny').fill('Too long');
  await page.keyboard.press('Enter');
  await told('Too long');

  await eventually(() => page.locator('[data-line=added]').allTextContents()).toEqual([
    '+  return Math.round(sum * 100) / 100;',
  ]);
  await expectAccessible(app, page, 'an edit');
  await button('Allow').click();
  await button(/Redis/).click({ trial: true });
  await expectAccessible(app, page, 'a question');
  await page.keyboard.press('Control+2');
  await button(/Monday/).click();
  await page.getByLabel('Or type an answer').fill('Sunday');
  await expectAccessible(app, page, 'several choices');
  await told('=\\"Redis');
  await button('Answer').click();
  await told('Monday, Sunday');
  expect(has('long.txt')).toBe(false);

  const section = await app.openSettings('Answering');
  await expectAccessible(app, section, 'the settings');
  await section.getByRole('button', { name: /^Remove the plugin/ }).click();
  await section.getByText('Not installed').waitFor();
  expect(existsSync(join(rig.home, '.claude', 'skills', 'agent-island'))).toBe(false);
});

test.for(['claude', 'codex'])(
  'the real %s is answered from the open island, and its row does not grow',
  async (provider) => {
    movePointer({ x: 20, y: 400, width: 0, height: 0 });
    const { rig, app } = await launchWithRig();
    await rig.island('config', 'set', 'island', 'on');
    await rig.island('plugin', 'install');
    const terminal = await rig.open(provider);
    rig.model.script('Start', { ask: 'touch allowed' });
    await terminal.submit('Start');
    await terminal.seeApproval();
    const page = await app.page('island');
    movePointer(await app.window('island'));
    const allow = page.locator('.request').getByRole('button', { name: 'Allow' });
    await allow.click({ trial: true });
    const [place, window] = [await allow.boundingBox(), await app.window('island')];
    const height = async () => (await page.locator('.row').boundingBox()).height;
    const before = await height();
    click({ ...place, x: window.x + place.x, y: window.y + place.y });
    await page.getByText('Allowed', { exact: true }).waitFor();
    expect(await height()).toBeLessThanOrEqual(before);
    await eventually(() => existsSync(join(rig.project, 'allowed'))).toBe(true);
  },
);

test('with no row selected, a second Ctrl+Y does not allow the next session’s request', async () => {
  movePointer({ x: 20, y: 400, width: 0, height: 0 });
  const { rig, app } = await launchWithRig();
  for (const name of ['first', 'second']) {
    const terminal = await rig.open('codex');
    rig.model.script(`Make ${name}`, { ask: `touch ${name}` });
    await terminal.submit(`Make ${name}`);
    await terminal.seeApproval();
  }
  const page = await app.openPopover();
  await eventually(() => page.locator('.request [data-key=y]').isEnabled()).toBe(true);
  await eventually(async () => {
    await page.keyboard.press('Control+y');
    return page.getByText('Your turn').count();
  }).toBe(1);
  await page.keyboard.press('Control+y');
  expect(await page.locator('.row-detail', { hasText: 'touch second' }).count()).toBe(1);
  expect([await page.locator('.request').count(), existsSync(join(rig.project, 'second'))]).toEqual([0, false]);
});
