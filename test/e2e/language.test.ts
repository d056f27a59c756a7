import { once } from 'node:events';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, outputOf, scratchHome, spawnForTest } from '../support/home.ts';
import { run, shownNotifications, takeNotifications } from './desktop.ts';
import { cutTextsOfPage, englishIn, textsOfPage } from './language/faults.ts';
import madeUp from './language/made-up.ts';
import { button, furnishedHome, openWindow, watchTray, wordsIn } from './language/scene.ts';
import { takeTour } from './language/tour.ts';
import { eventually, launch, working } from './launch.ts';

const PROJECT = resolve(import.meta.dirname, '../..');
const CHINESE = /\p{Script=Han}/u;

/** Builds a copy of the project that differs by one file. Returns the app's entry. */
function buildWithMadeUpLanguage(): string {
  const copy = scratchHome();
  for (const name of ['src', 'assets', 'package.json', 'tsconfig.json', 'vite.config.ts'])
    cpSync(join(PROJECT, name), join(copy.path, name), { recursive: true });
  symlinkSync(join(PROJECT, 'node_modules'), join(copy.path, 'node_modules'));
  const source = readFileSync(join(import.meta.dirname, 'language/made-up.ts'), 'utf8');
  copy.write('src/ui/i18n/languages/el.ts', source.replace('../../../src/ui/i18n/languages/', './'));
  run('npm', '--prefix', copy.path, 'run', 'build');
  return join(copy.path, 'dist/main/main.cjs');
}

test('a longer language, added as one file, leaves no English and no text cut off', { timeout: 400_000 }, async () => {
  const app = await launch(furnishedHome('el', { LC_TIME: 'en_US.UTF-8' }), { entry: buildWithMadeUpLanguage() });
  const tray = await watchTray(app);
  const session = await takeTour({
    app,
    words: wordsIn(madeUp, 'el'),
    async look(page, name) {
      await page.emulateMedia({ reducedMotion: 'reduce' });
      expect.soft(englishIn(await page.evaluate(textsOfPage)), `English in ${name}`).toEqual([]);
      expect.soft(await page.evaluate(cutTextsOfPage, 'Greek'), `cut off in ${name}`).toEqual([]);
    },
  });

  takeNotifications();
  session.askToRun('собрать');
  await eventually(shownNotifications).toBeGreaterThan(0);
  const { menu, toolTip } = await tray();
  const texts = [...menu, toolTip, ...takeNotifications().map(({ title, body }) => `${title} ${body}`)];
  expect(menu).toHaveLength(5);
  expect(texts.filter((text) => !/\p{Script=Greek}/u.test(text))).toEqual([]);
  expect(englishIn(texts)).toEqual([]);
});

test('a change of language applies at once to open windows, the tray and notifications', async () => {
  const home = scratchHome();
  home.settings({ island: 'on' });
  const session = working(home);
  const app = await launch(home);
  const tray = await watchTray(app);
  const [today, settings] = [await openWindow(app, 'today'), await openWindow(app, 'settings')];
  const island = await app.page('island');

  await settings.getByRole('radio', { name: '简体中文' }).click();
  await settings.getByRole('heading', { name: '通用' }).waitFor();
  await today.getByRole('region', { name: '时间线' }).waitFor();
  await island.getByText('1 个工作中').waitFor();
  await eventually(() => Promise.all([settings.title(), today.title()])).toEqual([
    'Agent Island 设置',
    'Agent Island 今天',
  ]);
  await eventually(tray).toEqual({
    menu: ['打开 Agent Island', '暂停提醒 1 小时', '今天', '设置…', '退出'],
    toolTip: expect.stringContaining('1 个工作中'),
  });
  session.askToRun('npm publish');
  await eventually(shownNotifications).toBe(1);
  expect(takeNotifications()).toMatchObject([{ title: '需要审批' }]);

  const popover = await app.openPopover();
  await button(popover, '添加插件').waitFor();
  await home.run(['config', 'set', 'language', 'en']);
  await button(popover, 'Add plugin').waitFor();
  for (const page of [popover, settings, today, island])
    await eventually(async () => (await page.evaluate(textsOfPage)).filter((text) => CHINESE.test(text))).toEqual(
      page === settings ? ['简体中文'] : [],
    );
  expect((await tray()).menu).toContain('Quit');
});

test.for([
  ['zh_CN.UTF-8', '轮到你了', 'Subagents at work'],
  ['en_US.UTF-8', 'Subagents at work', '轮到你了'],
])('on a system in %s, only that language is loaded', async ([LANG, used, unused]) => {
  const app = await launch(scratchHome(), { env: { LANG } });
  const page = await app.openPopover();
  await page.locator('.popover').waitFor();
  const files = await app.inMain(() => Object.keys(process.getBuiltinModule('module')._cache));
  const inMain = files.filter((file) => file.endsWith('.cjs')).map((file) => readFileSync(file, 'utf8'));

  const debug = await page.context().newCDPSession(page);
  const scripts = [];
  debug.on('Debugger.scriptParsed', ({ scriptId, url }) => url.startsWith('app:') && scripts.push({ scriptId }));
  await debug.send('Debugger.enable');
  const inPage = await Promise.all(
    scripts.map(async (script) => (await debug.send('Debugger.getScriptSource', script)).scriptSource),
  );
  for (const sources of [inMain, inPage])
    expect([used, unused].map((text) => sources.some((source) => source.includes(text)))).toEqual([true, false]);
});

test("the daemon's pushes follow the language, while the command, the log and JSON stay English", async () => {
  const pushes = [];
  const server = createServer(async (request, response) => {
    pushes.push(await json(request));
    response.end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const home = scratchHome({ LANG: 'zh_CN.UTF-8', LC_TIME: 'zh_CN.UTF-8' });
  const settings = { push: { url: `http://127.0.0.1:${server.address().port}/`, format: 'json' }, mistake: true };
  home.settings({ ...settings, language: 'zh-CN' });
  const [first, second] = [working(home), working(home)];
  const output = outputOf(spawnForTest(process.execPath, [BIN, 'daemon'], { env: home.env }));
  await eventually(output).toContain('Running triggers');

  first.hitLimit(Date.now() + 3_600_000);
  await eventually(() => pushes).toMatchObject([{ kind: 'stalled', sessions: [{ reason: 'limited' }] }]);
  expect(`${pushes[0].title} ${pushes[0].message}`).toMatch(/达到用量限额.*\d\d:\d\d重置/s);
  expect((await home.run(['push', 'test'])).stdout).not.toMatch(CHINESE);
  expect(pushes[1].message).toBe('这是一条测试。以后的推送会像这样送达。');

  const commands = [['status'], ['status', '--json'], ['doctor'], ['report'], ['report', '--json']];
  const printed = await Promise.all(commands.map(async (args) => (await home.run(args)).stdout));
  for (const text of [...printed, output(), readFileSync(join(home.data, 'logs', 'agent-island.log'), 'utf8')]) {
    expect(text).toMatch(/[a-z]/);
    expect(text).not.toMatch(CHINESE);
  }

  home.settings({ ...settings, language: 'en', another: true });
  await eventually(output).toContain('another is not a setting');
  second.askToRun('npm publish');
  await eventually(() => pushes.at(-1).title).toBe('Needs approval');
});
