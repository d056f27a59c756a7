import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { BIN, outputOf, scratchHome, spawnForTest } from '../../support/home.ts';

const PATIENT = { timeout: 20_000 };
const startWatch = (home, ...args) => spawnForTest(process.execPath, [BIN, 'watch', ...args], { env: home.env });

test('a status bar gets a line only when it differs', async () => {
  const home = scratchHome();
  const session = home.claude({ pid: process.pid }).prompt();
  const output = outputOf(startWatch(home, '--format', 'line'));
  await expect.poll(output, PATIENT).toBe('● 1 working\n');
  const witness = await home.watch();
  await witness.until(session.run('ls'), 'working/tool');
  session.finish();
  await expect.poll(output, PATIENT).toBe('● 1 working\n◇ 1 your turn\n');
});

test('a reader that has stopped gets only the newest snapshot', async () => {
  const home = scratchHome();
  // One snapshot of these is more than a pipe holds.
  for (let count = 0; count < 600; count++)
    home
      .claude({ title: 'x'.repeat(190), ago: 60_000 })
      .prompt()
      .finish()
      .close();
  const session = home.claude({ pid: process.pid }).prompt();
  const stopped = startWatch(home, '--json');
  await expect.poll(() => stopped.stdout.readableLength, PATIENT).toBeGreaterThan(0);
  const witness = await home.watch();
  for (let step = 1; step <= 8; step++) {
    session.run(`step ${step}`);
    await expect.poll(() => witness.row(session).detail, PATIENT).toContain(`step ${step}`);
    session.commandEnds();
  }
  await witness.until(session.finish(), 'your-turn/done');
  const reasons = [];
  createInterface(stopped.stdout).on('line', (line) =>
    reasons.push(JSON.parse(line).sessions.find(({ id }) => id === session.id).reason),
  );
  await expect.poll(() => reasons.at(-1), PATIENT).toBe('done');
  expect(reasons.length).toBeLessThanOrEqual(4);
}, 60_000);
