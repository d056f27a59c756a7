import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isRunning } from '../../src/system/processes/processes.ts';
import { scratchHome } from '../support/home.ts';
import { session } from '../support/sessions.ts';
import { sshdFor } from './support/network.ts';
import { writeScript } from './support/servers.mjs';
import { soon } from './support/soon.ts';

async function twoMachines() {
  const [there, here] = [scratchHome(), scratchHome()];
  const sshd = await sshdFor(here, { build: there.path });
  const add = async (...args) => (await here.run(['host', 'add', ...args])).stdout;
  return { here, there, sshd, add };
}

const linkOf = (watch) => watch.snapshots.at(-1).links[0];

test('a running watch follows a host from when it is added until it is removed', async () => {
  const { here, there, sshd, add } = await twoMachines();
  const remote = there.claude({ pid: process.pid }).prompt();
  there.write('.config/agent-island/config.json', { hosts: [{ name: 'onward', command: 'true' }] });
  const watch = await here.watch();

  expect(await add('build')).toBe('Added build, which is connected. It has 1 session.\n');
  await watch.until(remote, 'working/thinking');
  remote.askToRun('npm publish');
  await watch.until(remote, 'your-turn/approval');
  expect(watch.row(remote)).toMatchObject({ host: 'build', detail: 'Bash: npm publish', open: true, pid: null });
  expect(watch.snapshots.at(-1)).toMatchObject({ providers: { claude: 'your-turn' }, problems: [] });
  expect((await here.run(['host', 'list'])).stdout).toMatch(/^build +connected/);

  const running = sshd.pids().slice(1);
  expect((await here.run(['host', 'remove', 'Build'])).code).toBe(0);
  await watch.until(remote, 'unlisted');
  expect(watch.snapshots.at(-1).links).toEqual([]);
  await soon(() => running.filter(isRunning)).toEqual([]);
  expect(await here.run(['host', 'remove', 'build'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not a host'),
  });
});

test('a lost link is disconnected, never idle or stalled, and comes back by itself', async () => {
  const { here, there, sshd, add } = await twoMachines();
  const remote = there.codex().prompt();
  await add('build');
  const watch = await here.watch();
  await watch.until(remote, 'working/thinking');
  const before = watch.row(remote);

  await sshd.kill();
  await soon(() => linkOf(watch).message).toContain('Connection refused');
  expect(linkOf(watch)).toMatchObject({ state: 'disconnected', lastSeen: [{ uid: before.uid }] });
  await sshd.start();
  await soon(() => watch.row(remote)).toEqual(before);
  expect(watch.history(remote)).toEqual(['working/thinking']);
});

test('each way of failing has its own message', async () => {
  const { here, sshd, add } = await twoMachines();
  const known = () => readFileSync(join(here.path, 'ssh/known'), 'utf8');
  const before = known();
  expect(await add('unknown-key')).toContain('Its host key is unknown');
  expect(await add('changed-key')).toContain('Its host key has changed');
  expect(await add('refused-key')).toContain('It refused your key');
  renameSync(sshd.command, `${sshd.command}.gone`);
  expect(await add('build')).toContain('“agent-island” or Node was not found there');
  expect(await add('build', '--command', `${sshd.command}.gone`)).toContain('is connected');
  expect(known()).toBe(before);
  const { stdout } = await here.run(['host', 'list'], { env: { ...here.env, PATH: here.data } });
  expect(stdout).toContain('ssh is not installed');
  expect((await here.run(['host', 'add', '--', '-V'])).stderr).toContain('must be a name that ssh takes');
});

test('finds a command that only the login shell knows, behind a greeting', async () => {
  const { there, sshd, add } = await twoMachines();
  renameSync(sshd.command, writeScript(join(there.path, 'nvm/agent-island'), ''));
  there.write('.profile', 'PATH=$HOME/nvm:$PATH; printf "Welcome {home}\\nno line break"');
  expect(await add('build')).toContain('is connected');
});

test("allows for the host's clock", async () => {
  const { here, there, add } = await twoMachines();
  const row = session({ since: '2020-01-01T00:00:00.000Z' });
  const file = there.write('line', `${JSON.stringify({ sessions: [row], sentAt: '2020-01-01T00:10:00.000Z' })}\n`);
  await add('build', '--command', writeScript(join(there.path, 'slow'), `cat ${file}; exec sleep 600`));
  const start = Date.now();
  const watch = await here.watch();
  await watch.until(row, 'working/thinking');
  const arrival = Date.parse(watch.row(row).since) + 10 * 60_000;
  expect(arrival).toBeGreaterThanOrEqual(start);
  expect(arrival).toBeLessThanOrEqual(Date.now());
});

test.for(['yes greeting', 'cat /dev/zero'])('gives up on a host whose command is `%s`', async (flood) => {
  const { there, add } = await twoMachines();
  expect(await add('build', '--command', writeScript(join(there.path, 'flood'), flood))).toContain('over 8 MB');
});
