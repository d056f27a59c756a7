import fc from 'fast-check';
import { expect, test } from 'vitest';
import { delayIn } from '../../../src/core/providers/common/api-error.ts';
import { commandPattern } from '../../../src/core/providers/pairing/commands.ts';
import { pair } from '../../../src/core/providers/pairing/pairing.ts';

const at = (seconds) => (seconds === null ? null : 1e12 + seconds * 1000);
const cli = (pid, started, more = {}) => ({ pid, startedAt: at(started), folder: '/shop', command: 'pi', ...more });
/** Its last turn ran from `entered` to `rests`. */
const session = (id, opened, entered, rests, more = {}) => ({
  id,
  folder: '/shop',
  openedAt: at(opened),
  enteredAt: at(entered),
  restsSince: at(rests),
  follows: null,
  mayBeSwitchedTo: true,
  isWitnessed: false,
  ...more,
});
const pidsOf = (clis, sessions) =>
  Object.fromEntries([...pair(clis, sessions, at(-1000))].map(([id, holder]) => [id, holder.pid ?? holder]));

const first = session('first', 3, 10, 20);

test.for([
  [
    'each holds the session that opened soonest after it',
    [cli(1, 0), cli(2, 30)],
    [first, session('b', 33, 40, null)],
    { first: 1, b: 2 },
  ],
  ['a process in another folder holds nothing', [cli(1, 0, { folder: '/shop/web' })], [first], {}],
  [
    'letter case and slashes do not matter',
    [cli(1, 0, { folder: 'C:\\Shop\\' })],
    [{ ...first, folder: 'c:/shop' }],
    { first: 1 },
  ],
  ['with no folder the start time decides', [cli(1, 0, { folder: null })], [first], { first: 1 }],
  [
    'two that started together are a tie',
    [cli(1, 0), cli(2, 1)],
    [first, session('b', 4, 30, 40)],
    { first: 'unknown', b: 'unknown' },
  ],
  ['a start that is not known is a tie', [cli(1, null)], [first], { first: 'unknown' }],
  ['a fresh process does not take an old session', [cli(1, 100)], [first], {}],
  ['one that is prompted in a younger process was resumed', [cli(1, 100)], [session('old', 3, 200, null)], { old: 1 }],
  ['the command line names a resumed session', [cli(1, 100, { command: 'x --resume first' })], [first], { first: 1 }],
  [
    'a process in mid-turn has not moved on',
    [cli(1, 0)],
    [session('a', 3, 10, null), session('b', 90, 95, null)],
    { a: 1 },
  ],
  [
    'a second session may be its next, or a dead neighbour',
    [cli(1, 0)],
    [first, session('b', 90, 95, null)],
    { first: 'unknown', b: 'unknown' },
  ],
  ['unless its writing was seen', [cli(1, 0)], [first, session('b', 90, 95, null, { isWitnessed: true })], { b: 1 }],
  [
    'or the agent would have said so',
    [cli(1, 0)],
    [first, session('b', 90, 95, null, { mayBeSwitchedTo: false })],
    { first: 1 },
  ],
  [
    'clearing is followed from session to session',
    [cli(1, 0), cli(2, 50)],
    [first, session('b', 200, 205, 210, { follows: 'first' }), session('c', 300, 300, 300, { follows: 'b' })],
    { c: 1 },
  ],
  ['one older than the known sessions may hold any', [cli(1, -5000)], [first], { first: 'unknown' }],
])('%s', ([, clis, sessions, expected]) => {
  expect(pidsOf(clis, sessions)).toEqual(expected);
});

test('a command settles that tie', () => {
  const only = cli(1, 0);
  expect(pidsOf([only], [first, session('b', 90, 95, null, { runBy: [only] })])).toEqual({ b: 1 });
  expect(pidsOf([only], [first, session('b', 90, 95, null, { runBy: [] })])).toEqual({ first: 1 });
});

test('a process can go back to the session that it began with', () => {
  const cleared = session('b', 90, 95, 99, { follows: 'first' });
  expect(pidsOf([cli(1, 0)], [session('first', 3, 200, null), cleared])).toEqual({ first: 1 });
});

test('no process holds two sessions, and the order of the processes does not matter', () => {
  const starts = fc.uniqueArray(fc.nat(300), { maxLength: 4 });
  fc.assert(
    fc.property(starts, fc.array(fc.tuple(fc.nat(300), fc.nat(50), fc.boolean(), fc.boolean())), (started, times) => {
      const clis = started.map((start, index) => cli(index + 1, start));
      const sessions = times.map(([opened, later, isOpen, isWitnessed], index) =>
        session(`#${index}`, opened, opened + later, isOpen ? null : opened + later + 5, { isWitnessed }),
      );
      const holders = pidsOf(clis, sessions);
      const pids = Object.values(holders).filter((pid) => pid !== 'unknown');
      expect(new Set(pids).size).toBe(pids.length);
      expect(pidsOf(clis.toReversed(), sessions)).toEqual(holders);
    }),
  );
});

test.for([
  ['gemini', true],
  ['node /usr/local/bin/gemini --resume 1', true],
  ['/Users/a/Library/Application Support/fnm/bin/node --max-old-space-size=9 /opt/homebrew/bin/gemini', true],
  [
    '"C:\\Program Files\\nodejs\\node.exe"  "C:\\Users\\A B\\npm\\node_modules\\@google\\gemini-cli\\bundle\\gemini.js" -y',
    true,
  ],
  ['vim gemini', false],
  ['/usr/bin/tail -f /var/log/gemini', false],
  ['node server.js --model gemini', false],
  ['bash -c node /usr/bin/gemini', false],
  ['gemini-proxy', false],
])('%s is the CLI: %s', ([command, expected]) => {
  expect(commandPattern('gemini', String.raw`gemini(?:\.js)?`).test(command)).toBe(expected);
});

test.for([
  ['5-hour usage limit reached. Resets in 3hr 32min.', 212 * 60],
  ['Weekly usage limit reached. Resets in 2 days.', 2 * 86_400],
  ['Please wait for your limit to reset in 3 hours 12 minutes', 192 * 60],
  ['wait for your limit to reset in under a minute', 60],
  ['You have hit your ChatGPT usage limit (plus plan). Try again in ~42 min.', 42 * 60],
  ['Please retry in 2h17m0.5s.\nSuggested retry after 8221s.', 8221],
  ['Please wait and try again later.', null],
])('%s names a wait of %s s', ([text, seconds]) => {
  expect(delayIn(text)).toBe(seconds && seconds * 1000);
});
