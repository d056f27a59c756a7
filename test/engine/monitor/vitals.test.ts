import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../../src/core/time.ts';
import { parseNettop } from '../../../src/system/processes/traffic.ts';
import { idleProcess, scratchHome, spawnForTest } from '../../support/home.ts';

/** A stand-in CLI, to which a server sends that many bytes that often. Resolves once a few have been sent. */
async function receiver(bytes, every) {
  const server = createServer((socket) => {
    const timer = setInterval(() => socket.write(Buffer.alloc(bytes), () => server.emit('sent')), every);
    socket.on('error', () => {}).on('close', () => clearInterval(timer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const cli = spawnForTest(process.execPath, [
    '-e',
    `require('net').connect(${server.address().port}, '127.0.0.1').resume()`,
  ]);
  for (let count = 0; count < 4; count++) await once(server, 'sent');
  return cli.pid;
}

async function reasonsOf(pid, ...quietMinutes) {
  const home = scratchHome();
  for (const minutes of quietMinutes) home.claude({ pid, ago: minutes * MINUTE }).prompt();
  return (await home.status()).sessions.map(({ reason }) => reason);
}

describe.runIf(process.platform === 'linux')('a turn with no output', () => {
  test('is at work while a reply reaches its process, up to the command allowance', async () => {
    const pid = await receiver(150, 200);
    expect(await reasonsOf(pid, 6)).toEqual(['thinking']);
    expect(await reasonsOf(pid, 31)).toEqual(['silent']);
  });

  test('is silent when its process has several open turns', async () => {
    expect(await reasonsOf(await receiver(150, 200), 6, 7)).toEqual(['silent', 'silent']);
  });

  test('is silent when only pings arrive', async () => {
    expect(await reasonsOf(await receiver(40, 300), 6)).toEqual(['silent']);
  });

  test.each([
    [150, 200, 'thinking'],
    [40, 1000, 'silent'],
  ])('with pieces of %i bytes every %i ms, is %s for `watch` too', async (bytes, every, reason) => {
    const home = scratchHome();
    const session = home.claude({ pid: await receiver(bytes, every), ago: 6 * MINUTE }).prompt();
    expect((await home.watch()).row(session).reason).toBe(reason);
  });

  test('is interrupted while its CLI is suspended, and that time is not silence', async () => {
    const home = scratchHome();
    home.settings({ thresholds: { pollSeconds: 1 } });
    const cli = idleProcess();
    const session = home.claude({ pid: cli.pid, ago: 6 * MINUTE }).prompt();
    cli.kill('SIGSTOP');
    const watch = await home.watch();
    expect(watch.row(session).detail).toContain('Suspended');
    cli.kill('SIGCONT');
    await watch.until(session, 'working/thinking');
    expect(watch.history(session)).toEqual(['your-turn/interrupted', 'working/thinking']);
  });
});

test('a stall threshold above the cap still raises its alarm', async () => {
  const home = scratchHome();
  home.settings({ thresholds: { stallAfterSeconds: 20 * 60 } });
  home.claude({ pid: idleProcess().pid, ago: 21 * MINUTE }).prompt();
  expect((await home.status()).sessions).toMatchObject([{ state: 'stalled', reason: 'silent' }]);
});

test("nettop's rows", () => {
  const output = ',bytes_in,\nclaude.71,9000,\ntcp4 10.0.0.2:50123<->192.0.2.1:443,8800,\ntcp4 *:7000<->*:*,,\n';
  expect(parseNettop(output)).toEqual([{ name: 'tcp4 10.0.0.2:50123<->192.0.2.1:443', received: 8800, idleFor: null }]);
});
