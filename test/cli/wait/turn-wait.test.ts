import { expect, test } from 'vitest';
import { TurnWait } from '../../../src/cli/wait/turn-wait.ts';
import { iso, MINUTE } from '../../../src/core/time.ts';
import { session } from '../../support/sessions.ts';

const START = Date.parse('2027-01-02T10:00:00Z');
const turn = (id, reason, began, fields = {}) =>
  session({ id, reason, key: `turn ${began}`, turnStartedAt: iso(START + began), ...fields });

/** What `begin` and then each change gives, as `id reason`. */
function play(nextAfter, first, ...changes) {
  const turns = new TurnWait(() => true, nextAfter);
  const steps = changes.map(
    (row) => () => turns.update(row.removed ? { changed: [], ...row } : { changed: [row], removed: [] }),
  );
  return [() => turns.begin(first), ...steps].map((step) => step()).map((row) => row && `${row.id} ${row.reason}`);
}

test('with nothing at work, the most urgent answers at once', () => {
  expect(play(null, [turn('a', 'approval', -MINUTE), turn('b', 'done', -MINUTE)])).toEqual(['a approval']);
});

test('a working session that vanishes has crashed, and one that moved is followed', () => {
  const a = turn('a', 'tool', -MINUTE);
  expect(play(null, [a], { removed: ['other'] }, { removed: [a.uid] })).toEqual([null, null, 'a crashed']);
  const moved = turn('a', 'closed', -MINUTE, { movedTo: 'b' });
  expect(play(null, [a], moved, { removed: [a.uid] }, turn('b', 'done', 0))).toEqual([null, null, null, 'b done']);
});

test('--next passes over a run that ended just before, however its row changes', () => {
  const earlier = turn('a', 'error', -500);
  const steps = [{ ...earlier, needsYou: false }, turn('b', 'new', 0, { turnStartedAt: null }), turn('b', 'tool', 900)];
  expect(play(START, [earlier], ...steps, turn('b', 'done', 900))).toEqual([null, null, null, null, 'b done']);
});

test('--next catches a turn that was never seen at work', () => {
  expect(play(START, [turn('b', 'done', 50)])).toEqual(['b done']);
  expect(play(START, [], turn('b', 'question', 900))).toEqual([null, 'b question']);
});

test.for(['new', 'thinking'])('--next notices a run that is killed while %s, with no turn on record', (reason) => {
  const run = turn('b', reason, 0, { surface: 'headless', turnStartedAt: null, since: iso(START + 400) });
  expect(play(START, [], run, { removed: [run.uid] })).toEqual([null, null, 'b crashed']);
});

test('--next follows a turn that is under way, until a newer one begins', () => {
  const [old, ended] = [turn('a', 'tool', -MINUTE), turn('a', 'done', -MINUTE)];
  expect(play(START, [old], ended)).toEqual([null, 'a done']);
  expect(play(START, [old], turn('b', 'tool', 900), ended, turn('b', 'done', 900))).toEqual([
    null,
    null,
    null,
    'b done',
  ]);
  expect(play(START, [turn('b', 'tool', -300), old], ended)).toEqual([null, null]);
});

test('--next waits through a request that was already open', () => {
  const asking = turn('a', 'approval', -MINUTE);
  expect(play(START, [asking], { ...asking, title: 'Renamed' }, turn('a', 'done', -MINUTE))).toEqual([
    null,
    null,
    'a done',
  ]);
});
