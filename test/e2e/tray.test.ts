import { once } from 'node:events';
import { expect, test } from 'vitest';
import { scratchHome, spawnForTest } from '../support/home.ts';
import { need } from '../system/support/servers.mjs';
import { click, coloursOf, movePointer, pixelsOf, run, trayIcon } from './desktop.ts';
import { eventually, launch, working } from './launch.ts';

async function findIcon() {
  await eventually(trayIcon).toMatchObject({ x: expect.any(Number) });
  return trayIcon;
}

async function expectMotion(area) {
  const frames = new Set();
  await eventually(() => frames.add(pixelsOf(area()).toString('hex')).size).toBeGreaterThan(3);
}

/** How often the icon is drawn during several frames' time. */
const drawsSoon = (app) =>
  app.inMain(async ({ Tray }) => {
    const { setImage } = Tray.prototype;
    let draws = 0;
    Tray.prototype.setImage = () => draws++;
    await new Promise((resume) => setTimeout(resume, 600));
    Tray.prototype.setImage = setImage;
    return draws;
  });

test('the icon breathes, spins and turns red, and a silent turn beeps once', async () => {
  const app = await launch();
  const icon = await findIcon();
  expect(await drawsSoon(app)).toBe(0);
  expect(app.electron.windows()).toEqual([]);

  const session = app.home.codex().prompt();
  await eventually(() => coloursOf(icon())).toEqual(['blue']);
  await expectMotion(icon);
  session.finish();
  await eventually(() => coloursOf(icon())).toEqual(['green']);
  await expectMotion(icon);

  session.prompt();
  await eventually(() => coloursOf(icon())).toEqual(['blue']);
  await app.home.run(['config', 'set', 'thresholds.stallAfterSeconds', '1']);
  await eventually(() => coloursOf(icon())).toEqual(['red']);
  await eventually(app.sounds).toHaveLength(1);
  expect(await drawsSoon(app)).toBe(0);
  expect(app.sounds()).toEqual([expect.stringMatching(/stalled\.wav$/)]);
});

test('the icon rests while the screen is locked, on battery, and for reduced motion', async () => {
  const home = scratchHome();
  const session = working(home);
  const app = await launch(home);
  expect(await drawsSoon(app)).toBeGreaterThan(0);
  await app.inMain(({ powerMonitor }) => powerMonitor.emit('lock-screen'));
  expect(await drawsSoon(app)).toBe(0);
  await app.inMain(({ powerMonitor }) => powerMonitor.emit('unlock-screen'));
  expect(await drawsSoon(app)).toBeGreaterThan(0);

  await app.inMain(({ powerMonitor }) => powerMonitor.emit('on-battery'));
  expect(await drawsSoon(app)).toBe(0);
  await app.inMain(({ powerMonitor }) => powerMonitor.emit('on-ac'));
  expect(await drawsSoon(app)).toBeGreaterThan(0);

  await app.inMain(({ systemPreferences }) => {
    systemPreferences.getAnimationSettings = () => ({ prefersReducedMotion: true });
  });
  session.finish();
  await eventually(() => app.traced('icon-set')).toContain('claude=your-turn');
  expect(await drawsSoon(app)).toBe(0);
});

test('the icon keeps still on GNOME', async () => {
  const home = scratchHome();
  working(home);
  const app = await launch(home, { env: { XDG_CURRENT_DESKTOP: 'ubuntu:GNOME' } });
  const icon = await findIcon();
  await eventually(() => coloursOf(icon())).toEqual(['blue']);
  expect(await drawsSoon(app)).toBe(0);
});

test('a click opens the popover beside the icon, a second hides it, and it is freed later', async () => {
  const app = await launch();
  const icon = (await findIcon())();
  click(icon);
  await app.page('popover');
  const { x, y, width, height } = await app.window('popover');
  expect(Math.abs(icon.x - (x + width / 2))).toBeLessThan(width / 2 + icon.width);
  expect(Math.min(Math.abs(y - icon.y - icon.height), Math.abs(y + height - icon.y))).toBeLessThan(20);
  await eventually(() => app.window('popover')).toMatchObject({ focused: true });
  await eventually(() =>
    String(run('xprop', '-id', Number(run('xdotool', 'getactivewindow')), '_NET_WM_WINDOW_TYPE')),
  ).toContain('TOOLBAR');

  // The last point that the app sees is far from the icon.
  movePointer({ x, y: y + height - 20, width: 20, height: 0 });
  movePointer({ x: 200, y: 500, width: 0, height: 0 });
  click(icon);
  await eventually(() => app.window('popover')).toMatchObject({ visible: false });
  await expect.poll(() => app.window('popover'), { timeout: 40_000, interval: 500 }).toBeUndefined();
  click(icon);
  await (await app.page('popover')).getByText('No sessions').waitFor();
  expect(await app.window('popover')).toMatchObject({ x, y });
});

test('the popover goes away when another window takes the focus', async () => {
  const app = await launch();
  await app.openPopover();
  await eventually(() => app.window('popover')).toMatchObject({ focused: true });
  spawnForTest(need('xterm'), ['-e', 'cat']);
  await eventually(() => app.window('popover')).toMatchObject({ visible: false });
});

test('the icon’s menu pauses alerts', async () => {
  const app = await launch();
  click((await findIcon())(), 3);
  await eventually(() => String(run('xwininfo', '-root', '-children'))).toMatch(/\) +[12]\d\dx\d{2,3}\+/);
  run('xdotool', 'key', 'Down', 'Down', 'Return');
  await eventually(() => Date.parse(app.saved().alerts.pausedUntil)).toBeGreaterThan(Date.now());
});

test('only a first launch opens the popover', async () => {
  const first = await launch(scratchHome(), { firstLaunch: true });
  await first.page('popover');
  await first.electron.close();
  const second = await launch(first.home, { firstLaunch: true });
  await drawsSoon(second);
  expect(second.electron.windows()).toEqual([]);
});

test('launching it again opens the one that runs, and Quit ends it', async () => {
  const app = await launch();
  expect(await once(app.launchAgain(), 'exit')).toEqual([0, null]);
  const page = await app.page('popover');
  const exited = once(app.child, 'exit');
  // The page is gone before it can confirm the click.
  await page
    .getByRole('button', { name: 'Quit' })
    .click()
    .catch(() => {});
  expect(await exited).toEqual([0, null]);
});
