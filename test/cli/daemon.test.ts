import { execFileSync } from 'node:child_process';
import { closeSync, constants, existsSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { pretend, standIns } from '../platform/stand-ins.ts';
import { BIN, outputOf, scratchHome, spawnForTest } from '../support/home.ts';

const soon = (read) => expect.poll(read, { timeout: 25_000 });
const textOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

/** A session that begins now reaches the log only if the daemon is still at work. */
async function expectAtWork(home) {
  const { id } = home.claude({ pid: process.pid }).prompt();
  await soon(() => textOf(join(home.data, 'logs', 'agent-island.log'))).toContain(id);
}

const startDaemon = (home, output = 'pipe') =>
  spawnForTest(process.execPath, [BIN, 'daemon'], { env: home.env, stdio: ['ignore', output, output] });

describe.runIf(process.platform !== 'win32')('the daemon', () => {
  test('survives a hang-up and a reader that leaves, and ends in good order when told to', async () => {
    const home = scratchHome();
    const daemon = startDaemon(home);
    await soon(outputOf(daemon)).toContain('Running triggers');
    daemon.stdout.destroy();
    daemon.kill('SIGHUP');
    home.settings({ island: 'big' });
    await soon(() => textOf(join(home.data, 'logs', 'agent-island.log'))).toContain('problem');
    await expectAtWork(home);
    await daemon.stop('SIGTERM');
    expect(daemon.exitCode).toBe(0);
    expect(existsSync(join(home.data, 'acting.json'))).toBe(false);
  });

  test('survives output that cannot be written', async () => {
    const home = scratchHome();
    const readOnly = openSync(home.write('output', ''), 'r');
    startDaemon(home, readOnly);
    closeSync(readOnly);
    await expectAtWork(home);
  });

  test('works on, and can be ended, while nobody reads its output', async () => {
    const home = scratchHome();
    const pipe = join(home.path, 'pipe');
    execFileSync('mkfifo', [pipe]);
    const filler = openSync(pipe, constants.O_RDWR | constants.O_NONBLOCK);
    onTestFinished(() => closeSync(filler));
    expect(() => {
      for (;;) writeSync(filler, 'x'.repeat(64));
    }).toThrow('EAGAIN');
    const output = openSync(pipe, 'w');
    const daemon = startDaemon(home, output);
    closeSync(output);
    await expectAtWork(home);
    await daemon.stop('SIGTERM');
    expect(existsSync(join(home.data, 'acting.json'))).toBe(false);
  });
});

describe.runIf(process.platform !== 'win32')('daemon install', () => {
  function homeOn(platform, scripts) {
    const home = scratchHome({ API_KEY: 'secret' });
    home.env.CODEX_HOME = join(home.path, 'R&D "100%" $x');
    pretend(home, platform);
    return { home, calls: standIns(home, scripts) };
  }

  test('is a systemd user unit on Linux', async () => {
    const { home, calls } = homeOn('linux', { systemctl: '' });
    const unit = join(home.path, '.config/systemd/user/agent-island.service');
    expect(await home.run(['daemon', 'install'])).toMatchObject({ code: 0, stdout: expect.stringContaining(unit) });
    expect(textOf(unit)).toContain(`\nExecStart=:"${process.execPath}" "${BIN}" "daemon"\n`);
    expect(textOf(unit)).toContain(`\nEnvironment="CODEX_HOME=${home.path}/R&D \\"100%%\\" $x"\n`);
    expect(textOf(unit)).not.toContain('secret');
    await home.run(['daemon', 'uninstall']);
    expect(existsSync(unit)).toBe(false);
    expect(calls().map((call) => call[2])).toEqual(['daemon-reload', 'enable', 'restart', 'disable', 'daemon-reload']);
    expect(await home.run(['daemon', 'uninstall'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('not installed'),
    });
  });

  test('is a launchd agent on macOS', async () => {
    const { home, calls } = homeOn('darwin', { launchctl: 'test "$1" = bootstrap' });
    const agent = join(home.path, 'Library/LaunchAgents/app.agent-island.daemon.plist');
    expect((await home.run(['daemon', 'install'])).code).toBe(0);
    expect(calls().at(-1)).toEqual(['launchctl', 'bootstrap', `gui/${process.getuid()}`, agent]);
    expect(textOf(agent)).toContain(`<key>CODEX_HOME</key><string>${home.path}/R&amp;D "100%" $x</string>`);
    await home.run(['daemon', 'uninstall']);
    expect([calls().at(-1)[1], existsSync(agent)]).toEqual(['bootout', false]);
  });

  test('names the cause of a failure, and leaves nothing behind', async () => {
    const { home } = homeOn('linux', { systemctl: 'echo Failed to connect to bus >&2; exit 1' });
    const { code, stderr } = await home.run(['daemon', 'install']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('Failed to connect to bus')]);
    expect(existsSync(join(home.path, '.config/systemd/user/agent-island.service'))).toBe(false);
  });
});
