import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { shellShim } from '../../src/system/install/command-shim.ts';
import { recordCalls } from '../e2e/desktop.ts';
import { scratchHome } from '../support/home.ts';
import { soon } from '../system/support/soon.ts';
import { onDesktop } from './on-desktop.ts';

const checkout = resolve(import.meta.dirname, '../..');
const output = mkdtempSync(join(tmpdir(), 'packaged-'));
const executable = join(output, 'linux-unpacked', 'agent-island-app');
afterAll(() => rmSync(output, { recursive: true, force: true }));

beforeAll(async () => {
  const electron = createRequire(import.meta.url)('electron');
  const { stdout } = await execa(electron, ['-p', 'process.versions.electron'], { env: { ELECTRON_RUN_AS_NODE: '1' } });
  const options = { electronDist: dirname(electron), electronVersion: stdout, 'directories.output': output };
  const settings = Object.entries(options).map(([name, value]) => `-c.${name}=${value}`);
  await execa('npm', ['run', 'dist', '--', '--linux', 'dir', ...settings], { cwd: checkout });
});

test('the packaged app shows a state, paints its popover, and plays a sound that a player can read', async () => {
  const home = scratchHome();
  const sounds = recordCalls(join(home.path, 'bin'), 'paplay');
  home.env.PATH = `${join(home.path, 'bin')}:${home.env.PATH}`;
  const session = home.claude({ pid: process.pid }).prompt();
  const app = onDesktop(home, [executable, ...(process.getuid() === 0 ? ['--no-sandbox'] : [])]);
  await soon(app.log).toMatch(/icon-set \d+ claude=working[\s\S]*popover-painted/);
  session.fail('API Error: 500');
  await soon(app.log).toMatch(/claude=stalled[\s\S]*alert-shown/);
  await soon(sounds).toHaveLength(1);
  expect(readFileSync(sounds()[0])).toEqual(readFileSync(join(checkout, 'assets/sounds/stalled.wav')));
});

test.for([
  ['an installed folder', null],
  ['an AppImage', executable],
])('the command runs on the binary of %s, with no Node', async ([, appImage]) => {
  const home = scratchHome({ PATH: '' });
  home.codex({ title: 'Round the total' }).prompt().finish();
  const script = join(dirname(executable), 'resources/app.asar/dist/cli/agent-island.cjs');
  const shim = home.write('agent-island', shellShim({ executable, script, appImage }));
  for (const command of ['status', 'report']) {
    expect((await execa('/bin/sh', [shim, command], { env: home.env, extendEnv: false })).stdout).toContain(
      'Round the total',
    );
  }
});

test('the check that the macOS and Windows runners make passes here', async () => {
  const home = scratchHome();
  const check = onDesktop(home, [
    process.execPath,
    join(checkout, 'test/platform/installed-app.mjs'),
    executable,
    home.path,
  ]);
  expect(await check.exited, check.log()).toEqual([0, null]);
  expect(statSync(join(home.path, 'demo.png')).size).toBeGreaterThan(10_000);
});

test('the fuses are set', async () => {
  const { stdout } = await execa('npx', ['--no', 'electron-fuses', 'read', '--app', executable], {
    cwd: checkout,
    env: { NO_COLOR: '1' },
  });
  for (const fuse of [
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ]) {
    expect(stdout).toContain(`${fuse} is Disabled`);
  }
  expect(stdout).toContain('OnlyLoadAppFromAsar is Enabled');
});
