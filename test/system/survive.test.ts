import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  mkdirSync,
  readFileSync,
  statfsSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../src/core/time.ts';
import { codexHolder, lockOf } from '../support/codex-holder.ts';
import { APP, BIN, idleProcess, outputOf, scratchHome, spawnForTest } from '../support/home.ts';
import { need } from './support/servers.mjs';
import { soon } from './support/soon.ts';

const run = (program, ...args) => execFileSync(need(program), args);
const messagesOf = ({ problems }) => problems.map(({ message }) => message);

/** A data folder on a small disk of its own, holding one trigger. */
async function homeOnSmallDisk() {
  const home = scratchHome();
  mkdirSync(home.data);
  run('mount', '-t', 'tmpfs', '-o', 'size=256k', 'none', home.data);
  onTestFinished(() => void run('umount', '--lazy', home.data));
  const session = home.claude({ pid: process.pid, cwd: home.path }).prompt().finish().exit();
  await home.run(['config', 'set', 'island', 'on']);
  expect((await home.run(['trigger', 'add', session.id, '--every', '5'])).code).toBe(0);
  return home;
}

test.for([
  ['the disk is full', (folder) => expect(() => writeFileSync(join(folder, 'filler'), Buffer.alloc(1e6))).toThrow()],
  ['the disk is read-only', (folder) => run('mount', '-o', 'remount,ro', folder)],
])('when %s, writes name the cause, nothing is lost, and watching goes on', async ([cause, spoil]) => {
  const home = await homeOnSmallDisk();
  spoil(home.data);
  const refusal = { code: 1, stderr: expect.stringContaining(cause) };
  expect(await home.run(['config', 'set', 'island', 'off'])).toMatchObject(refusal);
  const triggers = JSON.parse((await home.run(['trigger', 'list', '--json'])).stdout);
  expect(await home.run(['trigger', 'remove', triggers[0].id])).toMatchObject(refusal);
  expect((await home.run(['config', 'get', 'island'])).stdout).toBe('on\n');
  expect(JSON.parse((await home.run(['trigger', 'list', '--json'])).stdout)).toHaveLength(1);
  expect((await home.run(['doctor'])).stdout).toContain(cause);

  const daemon = spawnForTest(process.execPath, [BIN, 'daemon'], { env: home.env });
  await soon(outputOf(daemon)).toContain(cause);
  const watch = await home.watch();
  await watch.until(home.codex().prompt(), 'working/thinking');
  expect(daemon.exitCode).toBeNull();

  const { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS } = process.env;
  const env = {
    ...home.env,
    DISPLAY,
    XAUTHORITY,
    DBUS_SESSION_BUS_ADDRESS,
    TMPDIR: home.path,
    NODE_DEBUG: 'agent-island',
  };
  const app = spawnForTest(createRequire(import.meta.url)('electron'), ['--no-sandbox', APP], { env });
  await soon(outputOf(app)).toMatch(/icon-set \d+ claude=idle codex=working[\s\S]*popover-painted/);
});

test('a settings write that only half fits leaves the file whole', async () => {
  const home = await homeOnSmallDisk();
  const { bavail, bsize } = statfsSync(home.data);
  writeFileSync(join(home.data, 'filler'), Buffer.alloc((bavail - 1) * bsize));
  const { stderr } = await home.run(['config', 'set', 'alerts.mutedFolders', Array(900).fill('/srv/shop').join()]);
  expect(stderr).toContain('the disk is full');
  expect((await home.run(['config', 'get', 'island'])).stdout).toBe('on\n');
});

test('kill -9 during a settings write leaves the old value or the new one, and the next write works', async () => {
  const home = scratchHome();
  home.settings({ wsl: false });
  // The lock is removed after the new value is in place; the other two calls come before.
  for (const call of ['rmdir', 'fsync', 'rename']) {
    const kill = ['-f', '-o', '/dev/null', '-e', `inject=/^${call}:signal=KILL`];
    const killed = await execa(
      need('strace'),
      [...kill, process.execPath, BIN, 'config', 'set', 'shortcut', `Alt+${call}`],
      {
        env: home.env,
        extendEnv: false,
        reject: false,
      },
    );
    expect(killed.signal, call).toBe('SIGKILL');
    expect(JSON.parse(readFileSync(join(home.data, 'config.json'), 'utf8'))).toMatchObject({
      wsl: false,
      shortcut: 'Alt+rmdir',
    });
  }
  expect((await home.run(['config', 'set', 'island', 'auto'])).code).toBe(0);
});

test('with no inotify watches left it polls, and says so', async () => {
  const home = scratchHome();
  const session = home.claude({ pid: process.pid }).prompt();
  const script = 'echo 0 > /proc/sys/user/max_inotify_watches && exec "$@"';
  const watch = await home.watch([need('unshare'), '--user', '--map-root-user', 'sh', '-c', script, 'sh']);
  await watch.until(session.finish(), 'your-turn/done');
  await watch.until(home.codex().prompt(), 'working/thinking');
  expect(messagesOf(watch.snapshots.at(-1))).toContain('The system has no file watches left, so this folder is polled');
});

test('a symlinked home is followed, and a loop, a FIFO and an unreadable folder are named', async () => {
  const real = scratchHome();
  const session = real.claude({ pid: process.pid }).prompt();
  const folder = dirname(session.path);
  symlinkSync(join(folder, 'loop.jsonl'), join(folder, 'loop.jsonl'));
  symlinkSync(dirname(folder), join(dirname(folder), 'upward'));
  run('mkfifo', join(folder, 'pipe.jsonl'), join(real.claudeRoot, 'sessions', '999999999.json'));
  mkdirSync(join(dirname(folder), 'private'), { mode: 0 });
  const home = scratchHome();
  symlinkSync(real.claudeRoot, home.claudeRoot);
  // Root reads anything, unless it gives that right up.
  const watch = await home.watch([need('setpriv'), '--bounding-set=-dac_override,-dac_read_search']);
  await watch.until(session.finish(), 'your-turn/done');
  const snapshot = watch.snapshots.at(-1);
  expect(snapshot.sessions).toHaveLength(1);
  expect(messagesOf(snapshot).sort()).toEqual(
    ['it is not a regular file', 'its links form a loop', 'permission denied'].map(
      (cause) => `Cannot be read: ${cause}`,
    ),
  );
  chmodSync(join(dirname(folder), 'private'), 0o700);
  await soon(() => messagesOf(watch.snapshots.at(-1))).toHaveLength(2);
});

const MEMORY_CAP = () => [need('prlimit'), `--data=${300 * 1024 * 1024}`];

test('a line of 600 MB is skipped under a memory cap, and other sessions stay up to date', async () => {
  const home = scratchHome();
  const [huge, other] = [home.claude().prompt().close(), home.codex().prompt()];
  truncateSync(huge.path, 600e6);
  const watch = await home.watch(MEMORY_CAP());
  await watch.until(other.finish(), 'your-turn/done');
  appendFileSync(huge.path, '\n');
  await watch.until(huge.finish(), 'your-turn/done');
  expect(messagesOf(watch.snapshots.at(-1))).toEqual(['Skipped 1 line: not UTF-8 JSON, or over 32 MB']);
});

test('over 2,000 recent sessions, the newest are followed under a memory cap, and the rest are declared', async () => {
  const home = scratchHome();
  const first = home.claude({ ago: MINUTE }).prompt().finish();
  for (let copy = 0; copy < 5000; copy++) cpSync(first.path, join(dirname(first.path), `${copy}.jsonl`));
  const watch = await home.watch(MEMORY_CAP());
  expect(watch.snapshots[0].sessions).toHaveLength(2000);
  expect(messagesOf(watch.snapshots[0])).toEqual(['Over 2000 recent sessions; only the newest are followed']);
  await watch.until(home.claude().prompt(), 'working/thinking');
});

test("macOS's ps and lsof look-ups give the same answers, and start nothing while idle", async () => {
  const home = scratchHome({ AGENT_ISLAND_PROCESSES: 'ps' });
  home.settings({ thresholds: { pollSeconds: 1 } });
  for (const program of ['ps', 'lsof']) {
    chmodSync(
      home.write(`bin/${program}`, `#!/bin/sh\necho ${program} >> "$HOME/spawned"\nexec ${need(program)} "$@"\n`),
      0o755,
    );
  }
  home.env.PATH = `${join(home.path, 'bin')}:${home.env.PATH}`;
  const cli = idleProcess();
  const claude = home.claude({ pid: cli.pid });
  const [locked, older, closed] = ['0.177.4', '0.100.0', '0.100.0'].map((cli_version) =>
    home.codex({ meta: { cli_version } }),
  );
  const holder = await codexHolder(home, [lockOf(home, locked), older.path]);
  const open = [claude, locked, older];
  for (const session of [...open, closed]) session.prompt().finish();

  const watch = await home.watch();
  expect([...open, closed].map((session) => watch.row(session).pid)).toEqual([cli.pid, holder.pid, holder.pid, null]);
  const spawned = () => readFileSync(join(home.path, 'spawned'), 'utf8');
  const atRest = spawned();
  await delay(3500);
  expect(spawned()).toBe(atRest);

  await watch.until(locked.prompt().run('npm ci', { sandbox_permissions: 'require_escalated' }), 'your-turn/approval');
  for (const session of [claude, older]) await watch.until(session.prompt(), 'working/thinking');
  await Promise.all([cli.stop(), holder.stop()]);
  for (const session of open) await watch.until(session, 'stalled/crashed');
});
