import { expect, test } from 'vitest';
import { scratchHome } from '../support/home.ts';
import { click, coloursOf, movePointer, run } from './desktop.ts';
import { eventually, launch, working } from './launch.ts';

const AWAY = { x: 20, y: 400, width: 0, height: 0 };

test('the pill widens under the pointer, takes no focus, and a click opens the popover under it', async () => {
  movePointer(AWAY);
  const home = scratchHome();
  working(home, { title: 'Publish' }).askToRun('npm publish');
  home.codex({ title: 'Busy' }).prompt();
  const app = await launch(home);
  expect(await app.window('island')).toBeUndefined();

  await home.run(['config', 'set', 'island', 'on']);
  const page = await app.page('island');
  const area = await app.inMain(({ screen }) => screen.getPrimaryDisplay().workArea);
  const closed = { x: area.x + area.width / 2 - 48, y: area.y, width: 96, height: 30, focused: false };
  await eventually(() => app.window('island')).toMatchObject(closed);
  await eventually(() => coloursOf(closed)).toContain('amber');
  for (const part of ['.mark-spins', '.mark-core']) {
    const pose = () => page.locator(part).evaluate((shape) => JSON.stringify(shape.getBoundingClientRect()));
    const first = await pose();
    await eventually(pose).not.toBe(first);
  }

  movePointer(closed);
  await eventually(() => app.window('island')).toMatchObject({ width: 400, focused: false });
  expect(await page.locator('.row').allTextContents()).toEqual([
    expect.stringMatching(/Publish.*Needs approval.*npm publish/),
  ]);
  movePointer(AWAY);
  await eventually(() => app.window('island')).toMatchObject(closed);

  click(closed);
  await app.page('popover');
  const popover = await app.window('popover');
  expect(popover.x + popover.width / 2).toBe(closed.x + closed.width / 2);
  expect(popover.y).toBeGreaterThanOrEqual(closed.y + closed.height);
  await eventually(() => app.window('island')).toMatchObject(closed);

  await home.run(['config', 'set', 'island', 'off']);
  await eventually(() => app.window('island')).toBeUndefined();
});

test('a click in the open island gives it the keyboard, and Escape closes it', async () => {
  movePointer(AWAY);
  const home = scratchHome();
  home.settings({ island: 'on' });
  for (const title of ['First', 'Second']) working(home, { title }).finish();
  const app = await launch(home);
  const page = await app.page('island');
  await eventually(() => app.window('island')).toMatchObject({ width: 96 });
  movePointer(await app.window('island'));
  await eventually(() => app.window('island')).toMatchObject({ width: 400 });
  const { x, y } = await app.window('island');
  click({ x: x + 200, y: y + 40, width: 0, height: 0 });
  await eventually(() => app.window('island')).toMatchObject({ focused: true });
  run('xdotool', 'key', 'Down', 'Right');
  await page.locator('.row-reply').waitFor();
  movePointer(AWAY);
  run('xdotool', 'key', 'Delete');
  await page.getByText('Dismissed 1').waitFor();
  run('xdotool', 'key', 'Escape');
  await eventually(() => app.window('island')).toMatchObject({ width: 96 });
});

test('the pill follows a change of display', async () => {
  movePointer(AWAY);
  const home = scratchHome();
  home.settings({ island: 'on' });
  const app = await launch(home);
  await app.page('island');
  await app.inMain(({ screen }) => {
    const display = { ...screen.getPrimaryDisplay(), workArea: { x: 0, y: 100, width: 600, height: 400 } };
    screen.getPrimaryDisplay = () => display;
    screen.emit('display-metrics-changed');
  });
  await eventually(() => app.window('island')).toMatchObject({ x: 252, y: 100 });
});
