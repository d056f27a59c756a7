import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PROVIDERS } from '../../src/engine/providers/index.ts';
import { codexDaemon, codexHolder, lockOf } from '../support/codex-holder.ts';
import { APP, BIN, outputOf, scratchHome, spawnForTest } from '../support/home.ts';
import { need } from './support/servers.mjs';
import { soon } from './support/soon.ts';

const SECRETS = [
  '.claude/.credentials.json',
  '.claude.json',
  '.claude/sessions/7.abc.key',
  '.codex/auth.json',
  '.codex/config.toml',
  '.copilot/config.json',
  '.local/share/opencode/auth.json',
  '.gemini/oauth_creds.json',
  '.gemini/.env',
  '.pi/agent/auth.json',
  '.pi/agent/models.json',
];
const CHANGES =
  /^\d+ +(?:creat|mkdir|rename|unlink|rmdir|link|symlink|f?chmod|f?chown|f?truncate|utime|flock|mknod)|O_WRONLY|O_RDWR|O_CREAT|F_(?:OFD_)?SETLK/;

const app = () => [createRequire(import.meta.url)('electron'), '--no-sandbox', APP];
const command = (...args) => [process.execPath, BIN, ...args];

test.for([
  ['status', () => command('status'), /Needs approval/],
  ['report', () => command('report'), /gent time/],
  ['watch', () => command('watch'), /Needs approval/],
  ['daemon', () => command('daemon'), /Running triggers/],
  ['the app', app, /popover-painted/],
])('%s makes no connection, changes nothing of the agents, and opens no secret', async ([, commandLine, sign]) => {
  const home = scratchHome();
  for (const secret of SECRETS) home.write(secret, '{}');
  const claude = home.claude({ pid: process.pid }).prompt().askToRun('npm publish');
  const codex = home.codex({ meta: { cli_version: '0.177.4' } });
  await codexHolder(home, [lockOf(home, codex)], 'app-server');
  await codexDaemon(home, ({ id }) => JSON.stringify({ id, result: {} }));
  codex.prompt().run('npm ci');
  const roots = PROVIDERS.map((provider) => provider.rootIn({}, home.path));
  const stores = [claude.path];
  for (const [index, provider] of PROVIDERS.entries())
    stores.push((await provider.demo())(roots[index], {}).prompt().finish().close().path);

  const log = join(home.path, 'calls');
  const { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS } = process.env;
  const env = { ...home.env, DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS, NODE_DEBUG: 'agent-island' };
  const options = [
    '--follow-forks',
    '--decode-fds=path',
    '-o',
    log,
    '-e',
    'trace=%file,%network,flock,fcntl,ftruncate',
  ];
  const strace = spawnForTest(need('strace'), [...options, ...commandLine()], { env, detached: true });
  const end = () => strace.exitCode === null && !strace.signalCode && process.kill(-strace.pid, 'SIGKILL');
  onTestFinished(() => void end());
  await soon(outputOf(strace)).toMatch(sign);
  end();
  await strace.exited;

  const calls = readFileSync(log, 'utf8').split('\n');
  const onAgentFiles = calls.filter((call) => roots.some((root) => call.includes(root)));
  expect(stores.filter((path) => !onAgentFiles.some((call) => /\bopen/.test(call) && call.includes(path)))).toEqual([]);
  expect(calls.filter((call) => /\b(connect|sendto|sendmsg|bind)\(.*AF_INET/.test(call))).toEqual([]);
  expect(onAgentFiles.filter((call) => CHANGES.test(call))).toEqual([]);
  expect(onAgentFiles.filter((call) => /\bopen/.test(call) && SECRETS.some((secret) => call.includes(secret)))).toEqual(
    [],
  );
});
