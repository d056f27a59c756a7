import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { MINUTE } from '../../src/core/time.ts';
import { BIN, scratchHome, spawnForTest } from '../support/home.ts';
import { judge } from '../support/traces.ts';

const PATIENT = { timeout: 15_000 };

function start(home, args, env = {}) {
  const child = spawnForTest(process.execPath, [BIN, ...args], { env: { ...home.env, ...env } });
  const output = { child, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (data) => {
      output[name] += data;
    });
  }
  return output;
}

test('--help names the commands, --version is the version, and a typo gets a suggestion', async () => {
  const home = scratchHome();
  expect((await home.run(['--help'])).stdout).toMatch(/status[\s\S]*wait[\s\S]*watch/);
  expect((await home.run(['--version'])).stdout).toBe(`${version}\n`);
  expect(await home.run(['staus'])).toMatchObject({ code: 1, stderr: expect.stringContaining('status') });
});

test('an empty home says where it looked, and nothing is written', async () => {
  const home = scratchHome();
  const { stdout } = await home.run(['status']);
  expect(stdout).toContain(`${home.claudeRoot} (not found)`);
  expect(stdout).toContain(`${home.codexRoot} (not found)`);
  expect(existsSync(home.data)).toBe(false);
});

test('a pipe gets plain text, whatever a transcript holds', async () => {
  const home = scratchHome();
  const hostile = '\x1b]0;owned\x07\x1b[2J\u009b31m<img onerror=x>\u202e';
  home
    .claude({ pid: process.pid, ago: MINUTE, title: hostile, cwd: `/srv/${'\u009b'}a` })
    .prompt()
    .askToRun(hostile);
  for (const args of [['status'], ['status', '--json'], ['explain', 'onerror']]) {
    const { stdout } = await home.run(args);
    expect(stdout).toContain('<img onerror=x>');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

test('watch ends quietly when its reader leaves', async () => {
  const home = scratchHome();
  const { child } = await home.watch();
  child.stdout.destroy();
  home.claude({ pid: process.pid }).prompt();
  expect(await child.exited).toEqual([0, null]);
});

test('explain names the rule, and its redacted trace is a fixture with nothing private in it', async () => {
  const home = scratchHome();
  const session = home.claude({ pid: process.pid, ago: MINUTE, cwd: '/srv/secret', branch: 'secret', title: 'secret' });
  session.prompt('My secret plan').askToRun('cat secret');
  expect((await home.run(['explain', session.id])).stdout).toMatch(/Rule +a prompt blocks the turn\nProcess +alive/);
  const { stdout } = await home.run(['explain', session.id, '--redact']);
  expect(stdout).not.toMatch(/secret|home-/);
  const trace = JSON.parse(stdout);
  expect([judge(trace), trace.expect]).toEqual(Array(2).fill({ state: 'your-turn', reason: 'approval' }));
});

test('statusline prints a short line and feeds the gauges', async () => {
  const home = scratchHome({ TZ: 'UTC' });
  const five_hour = { used_percentage: 41.6, resets_at: Math.round(Date.now() / 1000) + 3600 };
  const { stdout } = await home.run(['statusline'], { input: JSON.stringify({ rate_limits: { five_hour } }) });
  expect(stdout).toMatch(/^5h 42% \(resets \d\d:\d\d\)\n$/);
  expect((await home.run(['statusline'], { input: '{}' })).stdout).toBe('No usage figures yet\n');
  expect((await home.status()).sources[0].usage).toMatchObject([{ window: 'five-hour', usedPercent: 41.6 }]);
  expect((await home.run(['statusline'], { input: 'hello' })).code).toBe(1);
});

test('statusline tells each row how full its context is, for as long as it is run', async () => {
  const home = scratchHome();
  const [full, other, later] = [1, 2, 3].map(() => home.claude({ pid: process.pid }).prompt().finish());
  for (const { id } of [full, later]) {
    const input = JSON.stringify({ session_id: id, context_window: { used_percentage: 91 } });
    await home.run(['statusline'], { input });
  }
  later.ago(-180_000).prompt().finish();
  const percents = Object.fromEntries((await home.status()).sessions.map((row) => [row.id, row.contextPercent]));
  expect(percents).toEqual({ [full.id]: 91, [other.id]: null, [later.id]: null });
});

test('with no display it says so in one line, and shows the demo in the terminal', async () => {
  const home = scratchHome();
  const output = start(home, ['--demo'], { SSH_CONNECTION: 'yes', TMPDIR: home.path, TEMP: home.path });
  await expect.poll(() => output.stdout, PATIENT).toContain('npm publish');
  expect(output.stderr).toBe('There is no display, so this is the terminal view.\n');
});

test('with a display and no Electron it says that', async () => {
  const home = scratchHome();
  const output = start(home, [], { DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: home.path });
  await expect.poll(() => output.stdout, PATIENT).toContain('Looked in');
  expect(output.stderr).toBe('There is no Electron runtime, so this is the terminal view.\n');
});

test('one daemon acts, the next takes over after a crash, and the log holds no transcript text', async () => {
  const home = scratchHome();
  const session = home.claude({ pid: process.pid, title: 'secret' }).prompt('secret').askToRun('secret');
  const first = start(home, ['daemon']);
  await expect.poll(() => first.stdout, PATIENT).toContain('Running triggers');
  const second = start(home, ['daemon']);
  await once(second.child.stdout, 'data');
  await delay(1000);
  expect(second.stdout).not.toContain('Running triggers');
  await first.child.stop();
  await expect.poll(() => second.stdout, PATIENT).toContain('Running triggers');
  const log = () => readFileSync(join(home.data, 'logs', 'agent-island.log'), 'utf8');
  await expect.poll(log, PATIENT).toContain(`claude ${session.id} your-turn/approval`);
  expect(log()).not.toContain('secret');
});
