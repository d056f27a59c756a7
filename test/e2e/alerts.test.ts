import { expect, test } from 'vitest';
import { scratchHome } from '../support/home.ts';
import { movePointer, run, shownNotifications, takeNotifications } from './desktop.ts';
import { eventually, launch, leaveList, rowOf, titlesIn, working } from './launch.ts';

async function nextNotifications() {
  await eventually(shownNotifications).toBeGreaterThan(0);
  return takeNotifications();
}

test('nothing alerts at launch; an approval then does, without its command, and reminds', async () => {
  const home = scratchHome();
  home.settings({ alerts: { remindAfterSeconds: 3 } });
  working(home, { cwd: '/srv/before' }).finish();
  const session = working(home, { title: 'Secret plan' });
  const app = await launch(home);
  session.askToRun('deploy --token hunter2');
  expect(await nextNotifications()).toEqual([{ title: 'Needs approval', body: 'Claude Code · shop-api · main' }]);
  expect(await nextNotifications()).toMatchObject([{ title: 'Still waiting · Needs approval' }]);
  expect(app.sounds()).toEqual([]);
});

test('a notification is withdrawn once its prompt is answered', async () => {
  const home = scratchHome();
  const session = working(home);
  await launch(home);
  session.askToRun('npm publish');
  await eventually(shownNotifications).toBe(1);
  session.commandEnds();
  // Sooner than the server would let it expire.
  await expect.poll(shownNotifications, { timeout: 5000 }).toBe(0);
});

test('several at once become one, whose click opens the popover', async () => {
  const home = scratchHome();
  home.settings({ sounds: { yourTurn: true } });
  const sessions = [working(home), working(home), working(home)];
  const app = await launch(home);
  for (const session of sessions) session.finish();
  await eventually(shownNotifications).toBe(1);
  run('dunstctl', 'action');
  await app.page('popover');
  expect(takeNotifications()).toMatchObject([{ title: '3 sessions need you' }]);
  await eventually(app.sounds).toEqual([expect.stringMatching(/your-turn\.wav$/)]);
});

test('markup in a detail stays text', async () => {
  const home = scratchHome();
  home.settings({ alerts: { showDetail: true } });
  const session = working(home, { title: '<b>Bold</b> & co' });
  await launch(home);
  session.finish();
  expect((await nextNotifications())[0].body).toContain('&lt;b&gt;Bold&lt;/b&gt; &amp; co');
});

test('a stall makes no sound while the screen is locked', async () => {
  const home = scratchHome();
  const [first, second] = [working(home), working(home)];
  const app = await launch(home);
  await app.inMain(({ powerMonitor }) => powerMonitor.emit('lock-screen'));
  first.fail('API Error: 500');
  await nextNotifications();
  await app.inMain(({ powerMonitor }) => powerMonitor.emit('unlock-screen'));
  expect(app.sounds()).toEqual([]);
  second.fail('API Error: 500');
  await nextNotifications();
  await eventually(app.sounds).toHaveLength(1);
});

test('a session muted from its row, and any during a pause, raise nothing', async () => {
  const home = scratchHome();
  const [muted, paused, heard] = ['muted', 'paused', 'heard'].map((title) =>
    working(home, { title, cwd: `/${title}` }),
  );
  const app = await launch(home);
  const page = await app.openPopover();
  await rowOf(page, 'muted').getByRole('button', { name: 'Mute…' }).click();
  await page.getByRole('button', { name: 'This session' }).click();
  await page.getByRole('button', { name: 'This session', pressed: true }).waitFor();
  await leaveList(page);
  muted.finish();
  await eventually(() => titlesIn(page, 'Needs you')).toEqual(['muted']);

  await page.getByRole('button', { name: 'Pause alerts' }).click();
  await eventually(() => page.getByRole('status').textContent()).toMatch(/^Alerts paused until .*\d\d:\d\d$/);
  paused.finish();
  await eventually(() => titlesIn(page, 'Needs you')).toContain('paused');
  await page.getByRole('button', { name: 'Resume alerts' }).click();
  await page.getByRole('button', { name: 'Pause alerts' }).waitFor();

  heard.finish();
  expect(await nextNotifications()).toEqual([{ title: 'Your turn', body: 'Claude Code · heard · main' }]);
});

test('a notice obeys a mute', async () => {
  const home = scratchHome();
  home.settings({ alerts: { mutedFolders: ['/muted'] } });
  for (const cwd of ['/muted', '/heard']) working(home, { cwd });
  await launch(home);
  const notices = (await home.status()).sessions.map(({ uid, cwd }) => ({
    id: cwd,
    pid: 1,
    uid,
    title: { code: 'foreign', text: cwd },
    body: { code: 'phone' },
  }));
  home.write('data/notices.json', { version: 1, notices });
  expect(await nextNotifications()).toEqual([{ title: '/heard', body: 'Phone' }]);
});

test('with no notification server the island stands in until the news is answered or clicked, and a click jumps', async () => {
  movePointer({ x: 20, y: 400, width: 0, height: 0 });
  const home = scratchHome();
  const session = working(home);
  const app = await launch(home, { env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${home.path}/no-bus` } });
  session.askToRun('npm publish');
  const island = await app.page('island');
  expect(await island.getByRole('alert').textContent()).toBe('Needs approvalClaude Code · shop-api · main');
  session.commandEnds();
  await eventually(() => app.window('island')).toBeUndefined();

  // No terminal shows it, so the jump ends by copying the command that reopens it.
  session.exit();
  await (await app.page('island')).getByText('Ended mid-turn').click();
  await eventually(() => app.inMain(({ clipboard }) => clipboard.readText())).toContain(session.id);
});
