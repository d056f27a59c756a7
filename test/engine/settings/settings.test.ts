import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS, SETTING_KEYS } from '../../../src/core/settings/settings.ts';
import { MINUTE } from '../../../src/core/time.ts';
import { scratchHome } from '../../support/home.ts';

const stored = (home) => readFileSync(join(home.data, 'config.json'), 'utf8');
const get = async (home, key) => (await home.run(['config', 'get', key])).stdout.trim();

test('every default passes its own check', async () => {
  const home = scratchHome();
  home.settings(DEFAULT_SETTINGS);
  expect((await home.status()).problems).toEqual([]);
  expect(JSON.parse((await home.run(['config', 'list', '--json'])).stdout)).toEqual({
    version: 1,
    ...DEFAULT_SETTINGS,
  });
});

test('a change is stored alone, with a version, for its owner only', async () => {
  const home = scratchHome();
  expect(await home.run(['config', 'set', 'sounds.stalled', 'false'])).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(JSON.parse(stored(home))).toEqual({ version: 1, sounds: { stalled: false } });
  if (process.platform !== 'win32') expect(statSync(join(home.data, 'config.json')).mode & 0o777).toBe(0o600);
});

test.for([
  ['ISLAND', ' On ', 'on'],
  ['launchAtLogin', 'Yes', 'true'],
  ['alerts.quietHours.from', '9:30', '09:30'],
  ['alerts.mutedProviders', 'Claude, codex', '["claude","codex"]'],
  ['alerts.mutedFolders', '["/srv/订单"]', '["/srv/订单"]'],
  ['thresholds.pollSeconds', '2.5', '2.5'],
  ['thresholds.stallAfterSeconds', '1,440', '1440'],
  ['thresholds.stallAfterSeconds', '1h30m', '5400'],
  ['alerts.quietHours.from', '10pm', '22:00'],
  ['language', 'zh_cn', 'zh-CN'],
  [
    'prices',
    '[{"model":"m","input":"$3","output":15}]',
    '[{"model":"m","input":3,"output":15,"cacheRead":null,"cacheWrite":null}]',
  ],
])('%s typed as "%s"', async ([key, typed, expected]) => {
  const home = scratchHome();
  await home.run(['config', 'set', key, typed]);
  expect(await get(home, key)).toBe(expected);
});

test.for([
  ['island', 'big', 'island must be one of auto, on, off'],
  ['thresholds.pollSeconds', '0', 'must be a number of seconds from 1'],
  ['homes', '[{"provider":"claude","path":"work"}]', 'homes.0.path must be a full path'],
  ['push.url', 'file:///secret', 'push.url must be an http or https address'],
  ['push.token', 'x'.repeat(5000), 'must be at most 4096 characters'],
  ['shortcut', 'Ctrl+C', 'would take those keys from every other app'],
  ['hosts', '[{"name":"-p 2222 box"}]', 'ssh://server:2222'],
  ['__proto__.x', '1', 'is not a setting'],
])('a bad %s is refused with its cause', async ([key, typed, cause]) => {
  const home = scratchHome();
  home.settings({ island: 'on' });
  expect(await home.run(['config', 'set', key, typed])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(stored(home)).toBe('{"island":"on"}');
});

test('a file saved on Windows is read, a bad value costs only itself, and what is not ours is kept', async () => {
  const home = scratchHome();
  home.settings(
    '\ufeff{\r\n  "island": "OFF",\r\n  "thresholds": { "pollSeconds": "9" },\r\n  "wsl": 3,\r\n  "colour": "red"\r\n}\r\n',
  );
  expect([await get(home, 'island'), await get(home, 'thresholds.pollSeconds')]).toEqual(['off', '9']);
  expect((await home.status()).problems.map(({ message }) => message)).toEqual([
    'colour is not a setting',
    'wsl must be true or false, so its default is used',
  ]);
  await home.run(['config', 'set', 'wsl', 'true']);
  expect(JSON.parse(stored(home))).toEqual({
    version: 1,
    island: 'OFF',
    thresholds: { pollSeconds: '9' },
    wsl: true,
    colour: 'red',
  });
});

test('a corrupt file is named, and set aside before anything is written', async () => {
  const home = scratchHome();
  home.settings('{"island": "on",');
  expect((await home.status()).problems[0].message).toMatch(/not valid JSON/);
  expect((await home.run(['config', 'set', 'wsl', 'false'])).stderr).toMatch(/corrupt-\d+: .* moved here/);
  const aside = readdirSync(home.data).find((name) => name.includes('corrupt'));
  expect(readFileSync(join(home.data, aside), 'utf8')).toBe('{"island": "on",');
});

test("a newer release's file is not rewritten", async () => {
  const home = scratchHome();
  home.settings({ version: 2 });
  expect((await home.run(['config', 'set', 'wsl', 'false'])).stderr).toMatch(/newer Agent Island/);
  expect(stored(home)).toBe('{"version":2}');
});

test('writers at the same moment lose nothing', async () => {
  const home = scratchHome();
  const keys = SETTING_KEYS.filter((key) => key.startsWith('thresholds.'));
  await Promise.all(keys.map((key) => home.run(['config', 'set', key, '77'])));
  expect(Object.values(JSON.parse(await get(home, 'thresholds')))).toEqual(keys.map(() => 77));
});

test('the list hides secrets', async () => {
  const home = scratchHome();
  home.settings({ push: { url: 'https://ntfy.example/secret', token: 'secret' } });
  const { stdout } = await home.run(['config', 'list']);
  expect(stdout).toContain('push.token = "(hidden)"');
  expect(stdout).not.toContain('secret');
});

test('a running watch picks a change up', async () => {
  const home = scratchHome();
  const session = home.claude({ pid: process.pid, ago: MINUTE }).prompt();
  const watch = await home.watch();
  await home.run(['config', 'set', 'thresholds.stallAfterSeconds', '30']);
  await watch.until(session, 'stalled/silent');
});

test('comments and trailing commas are read, and outlast a change', async () => {
  const home = scratchHome();
  home.settings('{\n  // at my desk\n  "island": "on", /* for now */\n  "sounds": { "yourTurn": true, },\n}\n');
  expect((await home.status()).problems).toEqual([]);
  await home.run(['config', 'set', 'sounds.stalled', 'off']);
  expect(stored(home)).toMatch(/at my desk.*for now/s);
  expect([await get(home, 'island'), await get(home, 'sounds')]).toEqual(['on', '{"stalled":false,"yourTurn":true}']);
});

test('a bad entry or key in a list costs only itself, and is still there after a change', async () => {
  const home = scratchHome();
  const later = { provider: 'from-the-future', path: '/srv/next' };
  home.settings({ hosts: [{ name: 'one', colour: 'red' }, { name: '-p 22' }, { name: 'two' }], homes: [later] });
  expect((await home.status()).problems.map(({ code }) => code)).toEqual(['entry-ignored', 'entry-ignored']);
  await home.run(['host', 'remove', 'two']);
  await home.run(['config', 'set', 'homes', '[{"provider":"codex","path":"/srv/work"}]']);
  expect(JSON.parse(stored(home))).toMatchObject({
    hosts: [{ name: 'one', colour: 'red' }, { name: '-p 22' }],
    homes: [later, { provider: 'codex' }],
  });
});

test('a muted folder is known by its real path, however it was typed', async () => {
  const home = scratchHome();
  const real = join(home.write('disk/shop/file', ''), '..');
  symlinkSync(join(home.path, 'disk'), join(home.path, 'work'), 'junction');
  home.settings({ alerts: { mutedFolders: ['~/work/shop'] } });
  expect(JSON.parse(await get(home, 'alerts.mutedFolders'))).toEqual([real]);
});
