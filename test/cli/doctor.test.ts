import { chmodSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { PROVIDERS } from '../../src/engine/providers/index.ts';
import { batchShim } from '../../src/system/install/command-shim.ts';
import { scratchHome } from '../support/home.ts';

/** With CLIs that only say their version, found before any real ones. */
function homeWithClis(versions) {
  const home = scratchHome({ SSH_CONNECTION: 'yes' });
  const all = Object.fromEntries(PROVIDERS.map(({ program }) => [program, '99.0.0']));
  for (const [name, version] of Object.entries({ ...all, ...versions })) {
    const [file, script] = process.platform === 'win32' ? [`${name}.cmd`, '@echo'] : [name, '#!/bin/sh\necho'];
    chmodSync(home.write(`bin/${file}`, `${script} ${version}\n`), 0o755);
  }
  home.env.PATH = join(home.path, 'bin') + delimiter + home.env.PATH;
  return home;
}

test('a healthy machine has no problems', async () => {
  const home = homeWithClis({ claude: '2.1.358', codex: '0.177.4' });
  home.claude({ pid: process.pid }).prompt();
  const { code, stdout } = await home.run(['doctor']);
  expect(stdout).toMatch(
    /Live signals: 1 open session[\s\S]*CLI 2\.1\.358[\s\S]*No folder at .*\.codex[\s\S]*No problems found/,
  );
  expect(code).toBe(0);
});

test('agents of which there is no sign share one line, and a folder that was named is looked for', async () => {
  const home = scratchHome({ SSH_CONNECTION: 'yes', SHELL: '/bin/false' });
  home.env.PATH = '';
  home.env.CLAUDE_CONFIG_DIR = join(home.path, 'elsewhere');
  const { sections } = JSON.parse((await home.run(['doctor', '--json'])).stdout);
  expect(sections.slice(0, 3)).toMatchObject([
    { name: 'Claude Code', findings: [{ code: 'no-folder' }, { code: 'no-cli' }] },
    { name: 'Other agents', findings: [{ code: 'agents-not-found', found: expect.stringContaining('Codex') }] },
    { name: 'This machine' },
  ]);
});

test('a settings file that was set aside stays named', async () => {
  const home = homeWithClis({ claude: '2.1.358', codex: '0.177.4' });
  home.settings('{ "island": ');
  await home.run(['config', 'set', 'island', 'on']);
  const aside = readdirSync(home.data).find((name) => name.startsWith('config') && name !== 'config.json');
  expect((await home.run(['doctor'])).stdout).toContain(join(home.data, aside));
});

test('each problem comes with what to do, and no secret is printed', async () => {
  const home = homeWithClis({ claude: '2.1.0', codex: 'broken' });
  home.codex().prompt().write({ type: 'novelty' });
  home.settings({ island: 'big', push: { url: 'https://ntfy.example/secret', token: 'secret' } });
  const { code, stdout } = await home.run(['doctor', '--json']);
  const findings = JSON.parse(stdout).sections.flatMap((section) => section.findings);
  const problem = (found) => ({
    level: 'problem',
    code: expect.any(String),
    found: expect.stringContaining(found),
    advice: expect.any(String),
  });
  expect(findings.filter(({ level }) => level === 'problem')).toEqual(
    ['older than 2.1.119', 'does not say its version', 'island must be one of', 'Nothing runs triggers'].map(problem),
  );
  expect(stdout).toContain('record types not known: novelty');
  expect(stdout).not.toContain('secret');
  expect(code).toBe(1);
});

test("the Windows command holds no part of the user's own path", () => {
  const local = 'C:\\Users\\李 100%\\AppData\\Local';
  const shim = batchShim({ executable: `${local}\\Programs\\a.exe`, script: 'D:\\50%\\a.cjs', appImage: null }, local);
  expect(shim).toContain('\r\n"%LOCALAPPDATA%\\Programs\\a.exe" "D:\\50%%\\a.cjs" %*\r\n');
});
