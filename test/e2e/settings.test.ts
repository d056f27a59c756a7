import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MadeUpCodex } from '../../src/engine/providers/codex/made-up.ts';
import { run } from './desktop.ts';
import { eventually, launch, rowOf } from './launch.ts';

async function type(page, label, text) {
  await page.getByRole('textbox', { name: label }).fill(text);
  await page.keyboard.press('Enter');
}

test('the window and the command edit one file, and each sees the other’s change', async () => {
  const app = await launch();
  const page = await app.openSettings('General');
  await page.getByRole('switch', { name: 'Chime' }).click();
  await page.getByRole('switch', { name: 'Chime', checked: true }).waitFor();
  expect((await app.home.run(['config', 'get', 'sounds.yourTurn'])).stdout.trim()).toBe('true');
  expect(statSync(join(app.home.data, 'config.json')).mode & 0o777).toBe(0o600);

  await app.home.run(['config', 'set', 'sounds.stalled', 'false']);
  await page.getByRole('switch', { name: 'Beep', checked: false }).waitFor();
  await page.getByRole('button', { name: 'Preview: Beep' }).click();
  await eventually(app.sounds).toEqual([expect.stringMatching(/stalled\.wav$/)]);
});

test('a bad value is refused with its cause, and the old one stays', async () => {
  const app = await launch();
  const page = await app.openSettings('Advanced');
  await type(page, 'Stall after', '2,5');
  await eventually(app.saved).toMatchObject({ thresholds: { stallAfterSeconds: 150 } });
  await type(page, 'Stall after', 'soon');
  expect(await page.getByRole('alert').textContent()).toMatch(/^Give from 0.02 to 10,080 minutes/);
  expect(app.saved()).toMatchObject({ thresholds: { stallAfterSeconds: 150 } });
  await page.getByRole('textbox', { name: 'Stall after' }).fill('1,440');
  await eventually(() => page.getByRole('alert').count()).toBe(0);
  await page.keyboard.press('Enter');
  await eventually(app.saved).toMatchObject({ thresholds: { stallAfterSeconds: 86_400 } });
  await page.getByRole('button', { name: 'Restore defaults' }).click();
  await eventually(app.saved).toMatchObject({ thresholds: { stallAfterSeconds: 300 } });

  await page.getByRole('button', { name: 'Alerts' }).click();
  await type(page, 'Quiet hours from', '25:00');
  expect(await page.getByRole('alert').textContent()).toBe('This must be a time such as 22:00 or 10pm');
  await type(page, 'Quiet hours from', '9:30');
  await eventually(app.saved).toMatchObject({ alerts: { quietHours: { from: '09:30' } } });
});

test('launch at login adds an autostart entry, and takes it away', async () => {
  const app = await launch();
  const entry = join(app.home.path, '.config', 'autostart', 'agent-island.desktop');
  const toggle = (await app.openSettings('General')).getByRole('switch', { name: 'Launch at login' });
  await toggle.click();
  await eventually(() => readFileSync(entry, 'utf8')).toMatch(/^Exec=.*main\.cjs"$/m);
  await toggle.click();
  await eventually(() => existsSync(entry)).toBe(false);
});

test('a recorded shortcut opens the popover, and one that cannot be had is named', async () => {
  const app = await launch();
  const page = await app.openSettings('General');
  await page.getByRole('button', { name: 'Record a shortcut' }).click();
  await page.keyboard.press('Control+C');
  expect(await page.getByRole('alert').textContent()).toContain('would take those keys from every other app');
  await page.getByRole('button', { name: 'Record a shortcut' }).click();
  await page.keyboard.press('Control+Alt+I');
  await page.getByRole('button', { name: 'Ctrl + Alt + I' }).waitFor();
  run('xdotool', 'key', 'ctrl+alt+i');
  await eventually(() => app.window('popover')).toMatchObject({ visible: true, focused: true });

  await page.bringToFront();
  await app.home.run(['config', 'set', 'shortcut', 'Alt+Nonsense']);
  expect(await page.getByRole('list', { name: 'Problems' }).textContent()).toContain('Alt+Nonsense');
});

test('a folder is added, labelled and removed', async () => {
  const app = await launch();
  const path = join(app.home.path, 'work');
  new MadeUpCodex(path, { title: 'Billing' }).prompt().close();
  await app.inMain(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, path);
  const page = await app.openSettings('Folders');
  await page.getByRole('button', { name: 'Add folder for Claude Code' }).click();
  expect(await page.getByRole('alert').textContent()).toBe('That folder belongs to Codex. Add it there.');
  await page.getByRole('button', { name: 'Add folder for Codex' }).click();
  await type(page, 'Label for ~/work', 'Work');
  const popover = await app.openPopover();
  await eventually(() => rowOf(popover, 'Billing').locator('.tag').allTextContents()).toEqual(['Work']);
  await page.getByRole('button', { name: 'Remove ~/work' }).click();
  await eventually(app.saved).toMatchObject({ homes: [] });
  await eventually(() => rowOf(popover, 'Billing').count()).toBe(0);
});

test('what was typed in one section is still there after a visit to another', async () => {
  const app = await launch();
  const page = await app.openSettings('Hosts');
  await type(page, 'Host to add', '-p 2222 box');
  expect(await page.getByRole('alert').textContent()).toContain('ssh://server:2222');
  await page.getByRole('button', { name: 'General' }).click();
  await page.getByRole('button', { name: 'Hosts' }).click();
  expect(await page.getByRole('textbox', { name: 'Host to add' }).inputValue()).toBe('-p 2222 box');
});

test('a model’s rates are added as typed, and removed', async () => {
  const app = await launch();
  const page = await app.openSettings('Advanced');
  await page.getByLabel('Model').fill('house-model');
  await page.getByLabel('Input').fill('$1,5');
  await type(page, 'Output', '6');
  await eventually(app.saved).toMatchObject({
    prices: [{ model: 'house-model', input: 1.5, output: 6, cacheRead: null }],
  });
  await page.getByRole('button', { name: 'Remove house-model' }).click();
  await eventually(app.saved).toMatchObject({ prices: [] });
});
