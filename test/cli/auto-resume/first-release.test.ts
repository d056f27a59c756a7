import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR } from '../../../src/core/time.ts';
import { eventually, machine } from './machine.ts';

// Release 0.1.0 wrote these files. Of three limited sessions, two had their reset spent on a run that came to nothing,
// and the third still waits. The first was then resumed by hand.
const FILES = join(import.meta.dirname, 'first-release');

test('a data folder of the first release opens whole, with its spent resets still spent', {
  timeout: 90_000,
}, async () => {
  const box = machine();
  mkdirSync(box.data);
  mkdirSync(join(box.home, 'shop'));
  const inHome = (path) => JSON.stringify(join(box.home, path)).slice(1, -1);
  const copy = (name, target) =>
    writeFileSync(
      target,
      readFileSync(join(FILES, name), 'utf8').replace(/\{home\}([^"#]*)/g, (_all, path) => inHome(path)),
    );
  for (const name of readdirSync(FILES).filter((file) => file.endsWith('.jsonl')))
    copy(name, join(dirname(box.transcript), name));
  copy('triggers.json.txt', box.ledgerFile);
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
