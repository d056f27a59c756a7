import { expect, test } from 'vitest';
import { HOUR } from '../../../src/core/time.ts';
import { copyFirstRelease } from './first-release.ts';
import { eventually, machine } from './machine.ts';

test('a data folder of the first release opens whole, with its spent resets still spent', {
  timeout: 90_000,
}, async () => {
  const box = machine();
  copyFirstRelease(box.home);
  const old = box.ledger();
  box.setClockAhead(old.attempts[0].startedAt + HOUR - Date.now());

  expect(await box.list()).toMatchObject([
    { madeBy: 'user', message: 'Finish the basket', nextRunAt: null, history: [{}, { outcome: 'unknown' }] },
    { madeBy: 'tonight', keepAwake: true, nextRunAt: null, history: [{ outcome: 'unknown' }] },
    { madeBy: 'row', nextRunAt: expect.any(String), history: [] },
  ]);

  box.setClockAhead(old.triggers[2].awaited + HOUR - Date.now());
  box.daemon();
  await eventually(() => expect(box.attempts()[3]).toMatchObject({ outcome: 'ended' }));
  expect(box.calls().map(({ args }) => args[2])).toEqual([old.triggers[2].sessionId]);
  expect(box.attempts().slice(0, 3)).toMatchObject(old.attempts.map(({ before, ...run }) => run));
  expect(JSON.parse(box.attempts()[0].before.cursor)).toEqual([
    old.attempts[0].before.transcript,
    old.attempts[0].before.size,
  ]);
});
