import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { expect, onTestFinished } from 'vitest';
import { scratchHome } from '../support/home.ts';
import { startApp } from './app.ts';
import { recordCalls, takeNotifications } from './desktop.ts';

export const eventually = (read) => expect.poll(read, { timeout: 15_000, interval: 50 });

/** Open, as far as the engine can tell, with a turn that began long enough ago to deserve an alert. */
export const working = (home, options = {}) =>
  home
    .claude({ pid: process.pid, ago: 20_000, ...options })
    .prompt()
    .ago(0);

/** The app on this desktop, with a home of its own. It is closed when the test ends. */
export async function launch(home = scratchHome(), { env = {}, ...options } = {}) {
  // The desktop still has those of earlier tests.
  takeNotifications();
  const { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS } = process.env;
  const bin = join(home.path, 'bin');
  const [sounds, opened] = [recordCalls(bin, 'paplay'), recordCalls(bin, 'xdg-open')];
  const desktop = { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS, LANG: 'C.UTF-8', NO_AT_BRIDGE: '1' };
  const PATH = `${bin}${delimiter}${home.env.PATH}`;
  const app = await startApp({ env: { ...home.env, ...desktop, PATH, ...env }, ...options });
  onTestFinished(() => app.electron.close());
  return { ...app, home, sounds, opened };
}

/** A list is held for as long as the pointer is over it. */
export const leaveList = (page) => page.mouse.move(1, 1);

export const rowOf = (page, title) => page.locator('.row', { hasText: title });

export const titlesIn = (page, group) =>
  page.getByRole('region', { name: group }).locator('.row-title').allTextContents();

export async function expectAccessible(app, page, what) {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.evaluate(axe.source);
  for (const theme of ['light', 'dark']) {
    await app.setTheme(theme, page);
    const { violations } = await page.evaluate(() => window.axe.run());
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    expect(found, `${what}, ${theme}`).toEqual([]);
  }
}
