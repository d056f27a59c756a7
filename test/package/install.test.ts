import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { outputOf, scratchHome, spawnForTest } from '../support/home.ts';
import { soon } from '../system/support/soon.ts';
import { onDesktop } from './on-desktop.ts';

const checkout = resolve(import.meta.dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'install-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** The working tree as a repository of its own, so that uncommitted changes are tested too. */
const repository = join(scratch, 'repository');
beforeAll(async () => {
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: checkout,
  });
  for (const file of stdout.split('\0').filter(Boolean)) cpSync(join(checkout, file), join(repository, file));
  const git = (...args) => execa('git', ['-c', 'user.name=test', '-c', 'user.email=', ...args], { cwd: repository });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Test']]) await git(...args);
});

async function packed() {
  const { stdout } = await execa('npm', ['pack', '--silent', '--pack-destination', scratch], { cwd: checkout });
  return [join(scratch, stdout.split('\n').at(-1))];
}

test.for([
  ['npm pack', packed],
  ['a git URL', async () => ['--install-links', `git+${pathToFileURL(repository)}`]],
])('installed from %s, the command shows the terminal view, or the tray app where it can', async ([name, source]) => {
  const prefix = join(scratch, name);
  mkdirSync(prefix);
  await execa('npm', ['install', '--global', '--prefix', prefix, ...(await source())], { cwd: scratch });
  const installed = readdirSync(join(prefix, 'lib', 'node_modules', 'agent-island'));
  expect(installed.sort()).toEqual([
    'CHANGELOG.md',
    'LICENSE',
    'README.md',
    'README.zh-CN.md',
    'dist',
    'node_modules',
    'package.json',
  ]);

  const command = join(prefix, 'bin', 'agent-island');
  const home = scratchHome();
  home.claude({ pid: process.pid, title: 'Round the total' }).prompt();
  await soon(outputOf(spawnForTest(command, [], { env: home.env, cwd: home.path }))).toContain('Round the total');

  const app = onDesktop(home, [command, 'start', '--foreground']);
  await soon(app.log).toMatch(/icon-set \d+ claude=working[\s\S]*popover-painted/);
});
