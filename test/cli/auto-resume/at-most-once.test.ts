import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR } from '../../../src/core/time.ts';
import { eventually, machine } from './machine.ts';

async function dueMachine() {
  const box = machine();
  box.meetsLimit();
  await box.trigger('add', box.id, '--after-reset');
  box.setClockAhead(2 * HOUR);
  return box;
}
const hasEnded = (box) => expect(box.attempts()[0]?.endedAt).toBeTypeOf('number');

test('killed at each step, the scheduler never sends twice, and says so when it did not send', {
  timeout: 300_000,
}, async () => {
  const endings = new Set();
  for (let step = 1, wasKilled = true; wasKilled; step++) {
    const box = await dueMachine();
    const first = box.start(['daemon'], { KILL_AT_STEP: String(step) });
    const isDead = () => first.exitCode !== null || first.signalCode !== null;
    await eventually(() => isDead() || hasEnded(box));
    wasKilled = isDead();
    first.kill('SIGKILL');
    await first;

    // Late enough for the dead process's locks to be stale.
    box.setClockAhead(3 * HOUR);
    const second = box.start(['daemon']);
    await eventually(() => hasEnded(box));
    second.kill('SIGKILL');
    await second;

    const [attempt, ...others] = box.attempts();
    expect(others, `step ${step}`).toEqual([]);
    expect(box.calls().length, `step ${step}`).toBeLessThanOrEqual(1);
    expect(attempt.resumed ? box.calls().length : attempt.outcome, `step ${step}`).toBeOneOf([
      1,
      'unknown',
      'not-sent',
    ]);
    endings.add(attempt.outcome);
  }
  expect(endings).toEqual(new Set(['ended', 'not-sent', 'unknown']));
});

test('two daemons and two triggers for one reset send once', async () => {
  const box = machine();
  box.meetsLimit();
  await Promise.all([1, 2].map(() => box.trigger('add', box.id, '--after-reset')));
  box.setClockAhead(2 * HOUR);
  box.start(['daemon']);
  box.start(['daemon']);
  await eventually(async () =>
    expect(await box.list()).toMatchObject([{ nextRunAt: null, running: false }, { nextRunAt: null }]),
  );
  expect(box.calls()).toHaveLength(1);
});

test('on a full disk nothing is sent or lost, and the run follows once there is room', async () => {
  const box = await dueMachine();
  const FULL_WHILE = join(box.home, 'full');
  writeFileSync(FULL_WHILE, '');
  const saved = readFileSync(box.ledgerFile, 'utf8');
  expect((await box.start(['trigger', 'remove', box.id], { FULL_WHILE })).stderr).toMatch(
    /Cannot write .*the disk is full/,
  );

  const daemon = box.daemon({ FULL_WHILE });
  await eventually(() => expect(daemon.printed()).toContain('held up'));
  expect(readFileSync(box.ledgerFile, 'utf8')).toBe(saved);
  expect(box.calls()).toEqual([]);

  rmSync(FULL_WHILE);
  await eventually(() => hasEnded(box));
  expect(box.calls()).toHaveLength(1);
});
