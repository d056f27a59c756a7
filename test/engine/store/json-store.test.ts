import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import * as z from 'zod/mini';
import { decode, editsFor } from '../../../src/core/store/stored.ts';
import { JsonStore } from '../../../src/engine/store/json-store.ts';

const schema = z.object({ items: z.array(z.object({ id: z.string(), count: z.number() })) });
const storeOf = (options = {}) =>
  new JsonStore({ name: 'list.json', schema, empty: { items: [] }, version: 2, whenDamaged: 'refuse', ...options });
const store = storeOf();
const onDisk = () => JSON.parse(readFileSync(store.path, 'utf8'));

beforeEach(async () => {
  rmSync(store.path, { force: true });
  await store.update(({ items }) => items.push({ id: 'a', count: 0 }, { id: 'b', count: 0 }));
});

test('a writer that paused does not bring back what another removed meanwhile', async () => {
  let runs = 0;
  await store.update(({ items }) => {
    if (runs++ === 0) writeFileSync(store.path, JSON.stringify({ version: 2, items: [{ id: 'a', count: 0 }] }));
    items[0].count += 1;
  });
  expect([runs, onDisk().items]).toEqual([2, [{ id: 'a', count: 1 }]]);
});

test('a damaged file is refused and left alone, or replaced where it held nothing of the user’s', async () => {
  writeFileSync(store.path, '{"items": [');
  expect(store.read()).toMatchObject({ value: { items: [] }, damage: { code: 'not-json' } });
  const add = ({ items }) => items.push({ id: 'c', count: 0 });
  await expect(store.update(add)).rejects.toThrow('cannot-write');
  expect(readFileSync(store.path, 'utf8')).toBe('{"items": [');
  await storeOf({ whenDamaged: 'replace' }).update(add);
  expect(onDisk()).toEqual({ version: 2, items: [{ id: 'c', count: 0 }] });
});

test('an earlier version is migrated when read, and stored so with the next change', async () => {
  writeFileSync(store.path, JSON.stringify({ version: 1, ids: ['x'] }));
  const migrating = storeOf({ migrate: ({ ids }) => ({ items: ids.map((id) => ({ id, count: 0 })) }) });
  expect(migrating.read().value.items).toEqual([{ id: 'x', count: 0 }]);
  await migrating.update(({ items }) => items[0].count++);
  expect(onDisk()).toEqual({ version: 2, items: [{ id: 'x', count: 1 }] });
});

test('whatever is done to a list, the entries and keys that were not understood stay', () => {
  const known = fc.uniqueArray(fc.record({ id: fc.uuid(), count: fc.nat(), later: fc.nat() }), {
    selector: ({ id }) => id,
  });
  fc.assert(
    fc.property(known, fc.array(fc.record({ id: fc.nat() })), fc.func(fc.boolean()), (good, bad, keeps) => {
      const stored = { items: [...bad, ...good] };
      const faults = [];
      const before = decode(schema, stored, { items: [] }, faults);
      const items = before.items.filter(({ id }) => keeps(id)).map((item) => ({ ...item, count: -1 }));
      const written = editsFor(schema, { stored, before, after: { items } })[0]?.[1] ?? stored.items;
      expect(faults).toHaveLength(bad.length);
      expect(written).toEqual([...bad, ...good.filter(({ id }) => keeps(id)).map((item) => ({ ...item, count: -1 }))]);
    }),
  );
});
