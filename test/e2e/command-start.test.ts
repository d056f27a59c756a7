import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { orNull } from '../../src/system/files.ts';
import { isRunning } from '../../src/system/processes/processes.ts';
import { APP, BIN, scratchHome, spawnForTest } from '../support/home.ts';
import { recordCalls, takeNotifications } from './desktop.ts';
import { eventually, launch, working } from './launch.ts';

const electron = createRequire(import.meta.url)('electron');
const textOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

function desktopHome() {
  const { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS } = process.env;
  const desktop = { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS, LANG: 'C.UTF-8' };
  return scratchHome({ ...desktop, ELECTRON_OVERRIDE_DIST_PATH: dirname(electron) });
}

/** The pid of the app that runs on this home. It is ended with the test. */
async function appOf(home): Promise<number> {
  const claim = () => textOf(join(home.data, 'acting.json'));
  await eventually(claim).toContain('pid');
  const { pid } = JSON.parse(claim());
  onTestFinished(async () => {
    process.kill(pid);
    await eventually(() => isRunning(pid)).toBe(false);
    // Its helper processes go on writing to the home for a moment.
    orNull(() => process.kill(-pid, 'SIGKILL'));
  });
  return pid;
}

test('the command gives the prompt back, and the app outlives its terminal', async () => {
  const home = desktopHome();
  const tmux = (...args) =>
    execFileSync('tmux', ['-f', '/dev/null', '-S', join(home.path, 'tmux'), ...args], { env: home.env }).toString();
  tmux('new-session', '-d', '-x', '120', `'${process.execPath}' '${BIN}'; echo "ended with $?"; exec cat`);
  try {
    await eventually(() => tmux('capture-pane', '-p')).toMatch(/is in the tray.*\nended with 0/);
  } finally {
    tmux('kill-server');
  }
  await appOf(home);
  takeNotifications();
  working(home, { title: 'Publish' }).askToRun('npm publish');
  await eventually(takeNotifications).toHaveLength(1);
  expect(await home.run([])).toMatchObject({ code: 0, stdout: 'Agent Island is running already.\n' });
});

test('started with no switch in a Wayland session, the app moves to XWayland', async () => {
  const home = desktopHome();
  // Electron picks its display by XDG_SESSION_TYPE, and no compositor runs here.
  const env = { ...home.env, WAYLAND_DISPLAY: 'made-up' };
  const first = spawnForTest(electron, ['--no-sandbox', APP], { env, stdio: 'ignore' });
  const pid = await appOf(home);
  expect(await first.exited).toEqual([0, null]);
  expect(readFileSync(`/proc/${pid}/cmdline`, 'utf8')).toContain('--ozone-platform=x11');
});

test('doctor --desktop shows a notification, plays a sound and times the moving icon', async () => {
  const home = desktopHome();
  const sounds = recordCalls(join(home.path, 'bin'), 'paplay');
  home.env.PATH = `${join(home.path, 'bin')}:${home.env.PATH}`;
  takeNotifications();
  const { sections } = JSON.parse((await home.run(['doctor', '--desktop', '--json'])).stdout);
  expect(sections.find(({ name }) => name === 'Desktop').findings.slice(-5)).toMatchObject([
    { code: 'no-tray-bounds' },
    { code: 'notification-shown', level: 'ok' },
    { code: 'sound-played', level: 'ok' },
    { code: 'timer-drift' },
    { found: expect.stringMatching(/^The moving icon takes (?!0%)[\d.]+% of a core/) },
  ]);
  expect([sounds().length, takeNotifications()]).toEqual([1, [expect.objectContaining({ title: 'Agent Island' })]]);
});

test("flag files become the app's state, so a login item that they stand for is still removed", async () => {
  const home = scratchHome();
  const flag = home.write('data/electron/login-item.flag', '');
  const entry = home.write('.config/autostart/agent-island.desktop', '');
  await launch(home);
  await eventually(() => [flag, entry].filter(existsSync)).toEqual([]);
  expect(JSON.parse(textOf(join(home.data, 'electron', 'state.json')))).toEqual({
    introduced: true,
    'login-item': false,
  });
});
