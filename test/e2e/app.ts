import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { _electron } from 'playwright-core';

const require = createRequire(import.meta.url);
const ENTRY = resolve(import.meta.dirname, '../../dist/main/main.cjs');

/** Starts the built app in real Electron. It imports no test runner, so the screenshot script can use it too. */
export async function startApp({ env, firstLaunch = false, switches = [], entry = ENTRY }) {
  if (process.platform === 'linux' && !env.DISPLAY) throw new Error('The app needs a display, and DISPLAY is not set.');
  const data = env.AGENT_ISLAND_HOME;
  const settingsFile = join(data, 'config.json');
  mkdirSync(join(data, 'electron'), { recursive: true });
  if (!firstLaunch) writeFileSync(join(data, 'electron', 'introduced.flag'), '');

  const executablePath = require('electron');
  const args = [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...switches, entry];
  const electron = await _electron.launch({
    executablePath,
    args,
    env: { ...env, NODE_DEBUG: 'agent-island' },
    // Otherwise Playwright imposes a light theme of its own.
    colorScheme: null,
  });
  let log = '';
  const child = electron.process();
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });

  // The inspector can interrupt running code, and then loses the result. Waiting for a turn of the loop avoids both.
  const inMain = (job, argument) =>
    electron.evaluate(
      new Function('...args', `return new Promise(setImmediate).then(() => (${job})(...args))`),
      argument,
    );
  const pageOf = (name) => electron.windows().find((page) => page.url().endsWith(`?${name}`));
  const app = {
    electron,
    child,
    inMain,
    /** The details of each traced event of this name, oldest first. */
    traced: (event) => [...log.matchAll(new RegExp(`: ${event} \\d+ (.*)`, 'g'))].map((match) => match[1].trim()),
    saved: () => JSON.parse(readFileSync(settingsFile, 'utf8')),
    launchAgain: () => spawn(executablePath, args, { env, stdio: 'ignore' }),
    /** Undefined when that page has no window. */
    window: (name) =>
      inMain(({ BrowserWindow }, name) => {
        const window = BrowserWindow.getAllWindows().find((each) => each.webContents.getURL().endsWith(`?${name}`));
        return window && { ...window.getBounds(), visible: window.isVisible(), focused: window.isFocused() };
      }, name),
    async page(name) {
      await until(async () => pageOf(name) && (await app.window(name))?.visible, `the ${name} window`);
      return pageOf(name);
    },
    async openPopover() {
      await inMain(({ app }) => app.emit('second-instance'));
      return app.page('popover');
    },
    async openSettings(section) {
      await (await app.openPopover()).getByRole('button', { name: 'Settings' }).click();
      const page = await app.page('settings');
      await page.getByRole('navigation').getByRole('button', { name: section }).click();
      return page;
    },
    async setTheme(theme, page) {
      await inMain(({ nativeTheme }, themeSource) => void Object.assign(nativeTheme, { themeSource }), theme);
      await until(() => page.evaluate((name) => matchMedia(`(prefers-color-scheme: ${name})`).matches, theme), theme);
    },
  };
  await until(() => inMain(({ app }) => app.listenerCount('activate') > 0), 'the first look');
  return app;
}

export async function until(holds, what) {
  const deadline = Date.now() + 30_000;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await new Promise((resume) => setTimeout(resume, 50));
  }
}
