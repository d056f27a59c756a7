import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchHome, spawnForTest } from '../support/home.ts';
import { need } from '../system/support/servers.mjs';
import { run, shownNotifications, takeNotifications } from './desktop.ts';
import { eventually, launch, rowOf, working } from './launch.ts';

const activeTitle = () => String(run('xdotool', 'getactivewindow', 'getwindowname')).trim();

/** A session at work in a terminal window of its own, which is left in front. */
async function inTerminal(home, title, program = need('xterm')) {
  const pidFile = join(home.path, `${title}.pid`);
  spawnForTest(program, ['-T', title, '-e', 'sh', '-c', 'echo $$ > "$0"; exec cat', pidFile]);
  await eventually(activeTitle).toBe(title);
  await eventually(() => readFileSync(pidFile, 'utf8')).toMatch(/\d\n/);
  return working(home, { title, cwd: `/srv/${title}`, pid: Number(readFileSync(pidFile, 'utf8')) });
}

test('Enter jumps to the most urgent session, counts it as seen, and says that only its window was reached', async () => {
  const home = scratchHome();
  // Under another name it is a terminal that may have tabs.
  const unknown = join(home.path, 'terminal');
  symlinkSync(need('xterm'), unknown);
  (await inTerminal(home, 'wanted', unknown)).finish();
  await inTerminal(home, 'cover');
  const app = await launch(home);
  await (await app.openPopover()).keyboard.press('Enter');
  await eventually(activeTitle).toBe('wanted');
  await eventually(() => app.traced('icon-set').at(-1)).toBe('claude=working');
  expect(await app.window('popover')).toMatchObject({ visible: false });
  await eventually(shownNotifications).toBe(1);
  expect(takeNotifications()[0].body).toContain('Brought its window forward');
});

test('a click on a notification jumps to its session', async () => {
  const home = scratchHome();
  const session = await inTerminal(home, 'wanted');
  await inTerminal(home, 'cover');
  await launch(home);
  session.askToRun('npm publish');
  await eventually(shownNotifications).toBe(1);
  run('dunstctl', 'action');
  await eventually(activeTitle).toBe('wanted');
});

test('a turn that ends in the tab in front raises no alert', async () => {
  const home = scratchHome();
  const behind = await inTerminal(home, 'behind');
  const front = await inTerminal(home, 'front');
  await launch(home);
  front.finish();
  behind.finish();
  await eventually(shownNotifications).toBeGreaterThan(0);
  expect(takeNotifications()).toEqual([{ title: 'Your turn', body: 'Claude Code · behind · main' }]);
});

test('a result counts as seen once its tab is in front of someone who is at the computer', async () => {
  const home = scratchHome();
  (await inTerminal(home, 'behind')).finish();
  (await inTerminal(home, 'front')).finish();
  await launch(home);
  await eventually(async () => {
    run('xdotool', 'key', 'shift');
    return (await home.status()).sessions.filter(({ needsYou }) => needsYou).map(({ title }) => title);
  }).toEqual(['behind']);
});

test('a closed session cannot be reached, so its resume command is copied', async () => {
  const home = scratchHome();
  const { id } = working(home, { title: 'Gone' }).finish().exit();
  const app = await launch(home);
  const page = await app.openPopover();
  await rowOf(page, 'Gone').locator('.row-title').click();
  await eventually(() => page.getByRole('status').textContent()).toMatch(/closed\. Copied the resume command/);
  expect(await app.inMain(({ clipboard }) => clipboard.readText())).toContain(id);
});
