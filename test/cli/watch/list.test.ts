import { expect, test } from 'vitest';
import { List } from '../../../src/cli/watch/list.ts';
import { MINUTE, SECOND } from '../../../src/core/time.ts';
import { session } from '../../support/sessions.ts';

const row = (id, reason = 'done') => session({ id, title: `Title ${id}`, reason });
const titlesIn = (list, height = 24) =>
  list
    .lines(height, { columns: 80, now: 0, namesAgent: false })
    .join('\n')
    .match(/(?<=Title )\w+/g);

function selecting(sessions, steps) {
  const list = new List();
  list.update(sessions, 0);
  list.touch(0);
  for (let step = 0; step < steps; step++) list.move(1);
  return list;
}

test('the order is held while the user is in the list, and the selection stays with its session', () => {
  const list = selecting([row('a'), row('b')], 2);
  const later = [row('c', 'approval'), row('b'), row('a', 'tool')];
  list.update(later, SECOND);
  expect([titlesIn(list), list.selected.session.id]).toEqual([['a', 'b', 'c'], 'b']);
  list.update(later, 11 * SECOND);
  expect([titlesIn(list), list.selected.session.id]).toEqual([['c', 'b', 'a'], 'b']);
  list.update(later, MINUTE);
  expect(list.hasSelection).toBe(false);
});

test.for([SECOND, 11 * SECOND])('%i ms after its row has gone, the selection is on no other', (time) => {
  const list = selecting([row('a'), row('b')], 1);
  list.update([row('b')], time);
  expect([list.hasSelection, list.selected]).toEqual([true, null]);
});

test.for([2, 3, 5, 9, 24])('in %i lines the selection is always in sight, and only what fits is laid out', (height) => {
  const sessions = Array.from({ length: 40 }, (_, id) => row(String(id), id < 20 ? 'done' : 'tool'));
  const list = selecting(sessions, 0);
  for (const step of [1, 1, 17, 1, 1, Infinity, -25, -Infinity]) {
    list.move(step);
    expect(titlesIn(list, height)).toContain(list.selected.session.id);
    expect(list.visible.length).toBeLessThan(height);
  }
});

test.for([30, 36, 80])('in %i columns, two agents with one title are named, and an edit names its file', (columns) => {
  const list = new List();
  const request = { kind: 'edit', text: '--- /shop/cart.js\n+++ /shop/cart.js\n' };
  const twin = (provider) => session({ provider, title: 'Fix the cart totals', reason: 'approval', request });
  list.update([twin('codex'), twin('opencode'), row('a')], 0);
  const screen = list.lines(24, { columns, now: 0, namesAgent: true }).join('\n');
  expect(screen.match(/\(\w+\)|cart\.js/g)).toEqual(['(codex)', 'cart.js', '(opencode)', 'cart.js']);
});
