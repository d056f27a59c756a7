import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byUrgency } from '../../src/core/alerts/order.ts';
import { Combiner, combine } from '../../src/core/combine.ts';
import { STATE_OF } from '../../src/core/snapshot.ts';
import { iso } from '../../src/core/time.ts';
import { session } from '../support/sessions.ts';

const row = fc
  .record({ id: fc.nat(70).map(String), reason: fc.constantFrom(...Object.keys(STATE_OF)), since: fc.nat(5).map(iso) })
  .map(session);
const rows = fc.uniqueArray(row, { selector: ({ id }) => id, maxLength: 70, size: 'max' });

test('after any run of changes the snapshot is what a fresh one would be, and only what differs is told', () => {
  fc.assert(
    fc.property(fc.array(rows, { maxLength: 5 }), (steps) => {
      const combiner = new Combiner();
      for (const sessions of steps) {
        const before = combiner.snapshot.sessions;
        const part = { sessions: structuredClone(sessions), sources: [], problems: [] };
        combiner.set('one', part);
        const { changed = [], removed = [] } = combiner.settle() ?? {};
        expect(combiner.snapshot).toEqual({ ...combine([part]), sessions: sessions.toSorted(byUrgency) });
        expect(new Set(combiner.snapshot.sessions.filter((each) => !before.includes(each)))).toEqual(new Set(changed));
        expect(before.length - removed.length).toBe(before.filter(({ uid }) => combiner.rows.get(uid)).length);
      }
    }),
    { numRuns: 40 },
  );
});
