import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/core/time.ts';
import { copyFirstRelease } from '../cli/auto-resume/first-release.ts';
import { takeNotifications } from './desktop.ts';
import { eventually, launch } from './launch.ts';
import { resumableHome } from './resumable.ts';

/** After the last run in those files, and before the third session's reset. */
const THEN = Date.parse('2027-01-02T17:00Z');

test('a whole data folder of the first release opens in the app', async () => {
  const home = resumableHome();
  copyFirstRelease(home.path, Math.floor((Date.now() - THEN) / MINUTE) * MINUTE);
  const loginItem = home.write('.config/autostart/agent-island.desktop', '[Desktop Entry]');
  const app = await launch(home, { firstLaunch: true });

  // Only the data folder that made the entry may take it away.
  await eventually(() => existsSync(loginItem)).toBe(false);
  expect((await app.window('popover'))?.visible ?? false).toBe(false);
  const page = await app.openPopover();
  await page.getByText('Resumes at the reset').waitFor();
  await page.getByText('42%').waitFor();

  const { sessions, sources, problems } = await home.status();
  expect(problems).toEqual([]);
  expect(sources).toContainEqual(expect.objectContaining({ account: 'Work' }));
  const needsYou = (start) => sessions.find(({ id }) => id.startsWith(start)).needsYou;
  expect(['00000002', '00000003'].map(needsYou)).toEqual([false, true]);
  expect((await home.run(['config', 'list'])).stdout).toMatch(/remindAfterSeconds\W+600.*quietHours.from\W+23:30/s);
  expect((await home.triggers()).map(({ history }) => history.length)).toEqual([2, 1, 0]);
  expect([home.calls(), takeNotifications()]).toEqual([[], []]);
});
