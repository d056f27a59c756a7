import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/core/time.ts';
import { BIN, outputOf, scratchHome, spawnForTest } from '../support/home.ts';

test('a running command follows the system into another time zone', async () => {
  const home = scratchHome();
  const reset = new Date(Date.now() + 2 * DAY).setUTCHours(3, 0, 0, 0);
  home.claude({ pid: process.pid, ago: MINUTE }).prompt().hitLimit(reset);
  // Its own copy of /etc, in which the zone can be changed.
  const upper = join(home.write('etc/keep', ''), '..');
  const script = `mount -t tmpfs none ${upper} && mkdir ${upper}/u ${upper}/w && mount -t overlay -o lowerdir=/etc,upperdir=${upper}/u,workdir=${upper}/w none /etc && ln -sf /usr/share/zoneinfo/UTC /etc/localtime && exec "$@"`;
  const watch = spawnForTest('unshare', ['--mount', 'sh', '-c', script, 'sh', process.execPath, BIN, 'watch'], {
    env: home.env,
  });
  const output = outputOf(watch);
  await expect.poll(output, { timeout: 20_000 }).toContain('03:00');
  await execa('nsenter', [
    '--mount',
    '--target',
    String(watch.pid),
    'ln',
    '-sf',
    '/usr/share/zoneinfo/Asia/Tokyo',
    '/etc/localtime',
  ]);
  const session = home.codex();
  await expect
    .poll(() => session.prompt().run(`step ${Date.now()}`) && output(), { timeout: 20_000, interval: 1000 })
    .toContain('12:00');
});
