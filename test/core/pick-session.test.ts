import { expect, test } from 'vitest';
import { words } from '../../src/cli/words.ts';
import { causeOf } from '../../src/core/messages/message.ts';
import { pickSession } from '../../src/core/pick-session.ts';
import { session } from '../support/sessions.ts';

const SESSIONS = [
  session({ id: '01a0e5c2-0001', title: 'Fix the api docs', cwd: '/src/shop', branch: 'main' }),
  session({ id: '01a0e5c2-0002', title: 'Round the total', cwd: '/src/shop', branch: 'feat/total' }),
  session({ id: 'b1', title: 'Old work', cwd: 'C:\\src\\api', branch: 'main', open: false }),
  session({ id: 'b2', title: 'Café menu', cwd: 'C:\\src\\api', branch: 'dev' }),
  session({ id: 'c', title: 'Round', cwd: '/src/wt/login', branch: 'x', repository: 'shop2', open: false }),
];

function pick(wanted, sessions = SESSIONS) {
  try {
    return pickSession(sessions, wanted).id;
  } catch (error) {
    return words.say(causeOf(error));
  }
}

test.for([
  ['its id', 'B1', 'b1'],
  ['its branch', 'feat/total', '01a0e5c2-0002'],
  ['its folder before part of a title, the open one first', 'api', 'b2'],
  ['its path', 'c:\\src\\api\\', 'b2'],
  ['a whole title before an open session with part of it', 'round', 'c'],
  ['part of a title in another normal form', 'cafe\u0301', 'b2'],
  ['words of its place and title', 'shop total', '01a0e5c2-0002'],
  ['a branch that a closed session shares', 'main', '01a0e5c2-0001'],
])('finds a session by %s', ([, wanted, id]) => {
  expect(pick(wanted)).toBe(id);
});

test('lists the candidates by name, each with an id that is enough', () => {
  expect(pick('shop')).toBe(
    '"shop" matches 2 sessions. Name one of: “Fix the api docs” (shop · main, id 01a0e5c2-0001); “Round the total” (shop · feat/total, id 01a0e5c2-0002)',
  );
});

test.for(['', '  ', 'nobody'])('%j matches nothing', (wanted) => {
  expect(pick(wanted)).toContain('No session matches');
});

test('an agent’s name counts before part of a title, and candidates of several agents say whose they are', () => {
  const sessions = [
    session({ id: 'a', provider: 'copilot', title: 'Copilot build' }),
    session({ id: 'b', provider: 'pi' }),
  ];
  expect(pick('pi', sessions)).toBe('b');
  expect(pick('shop', sessions)).toMatch(/\(copilot · shop.*\(pi · shop/);
});
