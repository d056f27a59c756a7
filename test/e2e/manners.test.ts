import { expect, test } from 'vitest';
import { HOUR } from '../../src/core/time.ts';
import { scratchHome } from '../support/home.ts';
import { eventually, expectAccessible, launch, rowOf, working } from './launch.ts';

test('every window passes axe, light and dark', async () => {
  const home = scratchHome();
  home.settings({ island: 'on', unknown: true, alerts: { mutedFolders: ['/srv/noisy'] } });
  const app = await launch(home);
  const popover = await app.openPopover();
  await expectAccessible(app, popover, 'empty popover');

  working(home, { title: 'Publish' }).askToRun('npm publish');
  working(home).hitLimit(Date.now() + HOUR);
  working(home).finish().exit();
  home.codex().prompt().usage(85).run('pytest');
  await eventually(() => popover.locator('.row').count()).toBe(4);
  await rowOf(popover, 'Publish').getByRole('button', { name: 'Mute…' }).click();
  await expectAccessible(app, popover, 'popover');

  const island = await app.page('island');
  await island.locator('.island').dispatchEvent('pointerenter');
  await rowOf(island, 'Publish').waitFor();
  await expectAccessible(app, island, 'island');

  const settings = await app.openSettings('General');
  for (const section of await settings.getByRole('navigation').getByRole('button').all()) {
    await section.click();
    await expectAccessible(app, settings, await section.textContent());
  }
});

test('pages follow the theme and reduced motion', async () => {
  const home = scratchHome();
  home.settings({ island: 'on' });
  working(home);
  const app = await launch(home);
  const page = await app.openPopover();
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await app.setTheme('dark', page);
  expect(await background()).toBe('rgb(30, 31, 35)');
  await app.setTheme('light', page);
  expect(await background()).toBe('rgb(251, 251, 252)');

  const island = await app.page('island');
  const animations = () => island.evaluate(() => document.getAnimations().length);
  await eventually(animations).toBe(1);
  await island.emulateMedia({ reducedMotion: 'reduce' });
  await eventually(animations).toBe(0);
});

test('a title with markup and terminal escapes stays text', async () => {
  const home = scratchHome();
  working(home, { title: '<img src=x onerror=alert(1)> \u001b[31mred' }).askToRun('<script>alert(1)</script>');
  const page = await (await launch(home)).openPopover();
  expect(await page.locator('.row-title').textContent()).toBe('<img src=x onerror=alert(1)> red');
  expect(await page.locator('body img, body script').count()).toBe(0);
});

test('a page is confined, and can ask only for what the contract lists', async () => {
  const app = await launch();
  const page = await app.openPopover();
  const outcome = await page.evaluate(async () => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    return {
      node: [typeof require, typeof process],
      bridge: Object.keys(window.bridge),
      inlineScript: window.ran ?? false,
      fetched: await fetch('/index.html').then(
        () => true,
        () => false,
      ),
      opened: window.open('/index.html?settings') !== null,
      permission: await Notification.requestPermission(),
      unknownIntent: (await window.bridge.send({ type: 'open-folder', path: '/' })).ok,
      unknownSetting: (await window.bridge.send({ type: 'set', key: '__proto__.x', value: 1 })).ok,
    };
  });
  expect(outcome).toEqual({
    node: ['undefined', 'undefined'],
    bridge: ['watch', 'send'],
    inlineScript: false,
    fetched: false,
    opened: false,
    permission: 'denied',
    unknownIntent: false,
    unknownSetting: false,
  });

  const navigated = await app.inMain(({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    void contents.executeJavaScript('location.search = "settings"');
    return new Promise((done) => contents.once('will-navigate', (event) => done(!event.defaultPrevented)));
  });
  expect(navigated).toBe(false);
});

test('a page that is not ours gets no answer', async () => {
  const app = await launch();
  await app.openPopover();
  const answers = await app.inMain(async ({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    await contents.loadURL('data:text/html,stranger');
    return contents.executeJavaScript(
      'Promise.all([new Promise(bridge.watch), bridge.send({ type: "pause-alerts", paused: true })])',
    );
  });
  expect(answers).toMatchObject([null, { ok: false }]);
});
