import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applySeen, groupOf, newsOf } from '../../../src/core/alerts/attention.ts';
import { filterBy } from '../../../src/core/alerts/filter.ts';
import { foldRuns } from '../../../src/core/alerts/fold.ts';
import { byUrgency } from '../../../src/core/alerts/order.ts';
import { Pace, runsOutAt } from '../../../src/core/alerts/pace.ts';
import { placeText } from '../../../src/core/alerts/place.ts';
import { mostUrgentOf, Tally, trayStateOf } from '../../../src/core/alerts/tray-state.ts';
import { STATE_OF } from '../../../src/core/snapshot.ts';
import { HOUR, iso, MINUTE } from '../../../src/core/time.ts';
import { session } from '../../support/sessions.ts';

const NOW = Date.parse(session().since);
const ago = (minutes) => iso(NOW - minutes * MINUTE);
const stateOf = (sessions, sources = []) => trayStateOf({ sessions, sources, links: [] });
const failedRun = { reason: 'crashed', surface: 'headless' };

test('requests come first, by the longest wait, and what needs nobody comes last', () => {
  const sessions = [
    { id: 'old request', reason: 'approval', since: ago(9) },
    { id: 'new request', reason: 'question', since: ago(1) },
    { id: 'stop', reason: 'limited' },
    { id: 'new result', reason: 'done', since: ago(1) },
    { id: 'old result', reason: 'done', since: ago(9) },
    { id: 'failed run', ...failedRun },
    { id: 'at work' },
    { id: 'continues', reason: 'limited', autoContinue: 'armed' },
    { id: 'at rest', reason: 'done', needsYou: false },
    { id: 'closed', reason: 'closed', open: false },
  ].map(session);
  expect(sessions.toReversed().sort(byUrgency)).toEqual(sessions);
  expect(sessions.slice(-5).map(groupOf)).toEqual(['needs-you', 'working', 'will-resume', 'open', 'earlier']);
});

test.for([
  ['a stop', { reason: 'error' }, { state: 'stalled', dot: false }],
  ['a script’s failed run', failedRun, { state: 'idle', dot: true }],
  ['a trigger’s failed run', { ...failedRun, trigger: { startedTurn: true } }, { state: 'stalled' }],
  ['a run at a limit', { ...failedRun, reason: 'limited' }, { state: 'stalled' }],
  ['a limit that the CLI waits out', { reason: 'limited', autoContinue: 'armed' }, { state: 'idle', dot: false }],
  ['a limit with a trigger', { reason: 'limited', trigger: { resumesAt: ago(-60) } }, { state: 'idle', dot: false }],
  ['a faded result', { reason: 'done', state: 'idle' }, { state: 'idle', dot: true }],
])('the icon for %s', ([, fields, look]) => {
  expect(stateOf([session(fields)])).toMatchObject(look);
});

test('a red mark still counts the requests, and only a result can be seen away', () => {
  const rows = [{ reason: 'error' }, { id: 'b', reason: 'approval' }].map(session);
  expect(stateOf(rows)).toMatchObject({ state: 'stalled', count: 1 });
  const seen = rows.map((row) => applySeen(row, { [row.uid]: newsOf(row) }));
  expect(stateOf(seen)).toMatchObject({ state: 'your-turn', count: 1 });
});

test('only the agents in use show, and of many the most urgent, in their own order', () => {
  const sources = ['a', 'b', 'c', 'd', 'e'].map((provider) => ({ provider, found: provider !== 'a' }));
  const names = (indicators) => indicators.map(({ provider }) => provider).join('');
  expect(names(stateOf([], sources).indicators)).toBe('bcde');
  const reasons = { b: 'tool', c: 'closed', d: 'done', e: 'error' };
  const sessions = Object.entries(reasons).map(([provider, reason]) => session({ provider, reason }));
  expect(names(stateOf(sessions.slice(0, 1), sources).indicators)).toBe('b');
  expect(names(mostUrgentOf(stateOf(sessions, sources).indicators, 3))).toBe('bde');
});

test('a tally kept from changes equals one taken afresh', () => {
  const change = fc.record({ id: fc.constantFrom(...'abcd'), reason: fc.constantFrom(...Object.keys(STATE_OF), null) });
  const around = { sources: [{ provider: 'claude', found: true }], links: [] };
  fc.assert(
    fc.property(fc.array(change), (changes) => {
      const [tally, rows] = [new Tally([]), new Map()];
      for (const { id, reason } of changes) {
        const row = session({ id, reason: reason ?? 'closed' });
        tally.apply(reason ? { changed: [row], removed: [] } : { changed: [], removed: [row.uid] });
        if (reason) rows.set(id, row);
        else rows.delete(id);
      }
      expect(tally.state(around)).toEqual(trayStateOf({ ...around, sessions: [...rows.values()] }));
    }),
    { seed: 16 },
  );
});

test('headless runs fold by folder, but not a request or a resumed session', () => {
  const sessions = [
    { id: 'asks', surface: 'headless', reason: 'approval' },
    { id: 'one', ...failedRun },
    { id: 'resumed', ...failedRun, trigger: { startedTurn: true } },
    { id: 'elsewhere', ...failedRun, cwd: '/other' },
    { id: 'two', surface: 'headless' },
  ].map(session);
  expect(foldRuns(sessions).map((row) => row.sessions.map(({ id }) => id).join())).toEqual([
    'asks',
    'one,two',
    'resumed',
    'elsewhere',
  ]);
});

test.for([
  [{}, 'shop-api · main'],
  [{ repository: 'shop', worktree: 'shop-api', account: 'work', host: 'box' }, 'shop · shop-api · work · @box'],
  [{ repository: 'shop' }, 'shop/shop-api · main'],
  [{ cwd: null, branch: null }, ''],
])('the place of %o', ([fields, text]) => {
  expect(placeText(session(fields))).toBe(text);
});

test('the filter takes words in any order, case, width and script', () => {
  const row = session({ title: 'Réparer 检索 (v2)', branch: 'fix-login' });
  const passes = (typed) => filterBy(typed)(row);
  expect(['', 'LOGIN reparer', '检索', 'ｓｈｏｐ', '(v2', 'claude'].every(passes)).toBe(true);
  expect(['logout', 'shop .*'].some(passes)).toBe(false);
});

test('a window runs out at the pace since it began, unless it resets first or the figure is stale', () => {
  const endOf = (usedPercent, hoursLeft, now = NOW) =>
    runsOutAt({ minutes: 300, usedPercent, resetsAt: iso(NOW + hoursLeft * HOUR), at: iso(NOW) }, now);
  expect(endOf(80, 3)).toBe(NOW + 30 * MINUTE);
  expect([endOf(30, 3), endOf(100, 3), endOf(10, 4.9), endOf(80, 3, NOW + HOUR)]).toEqual([null, null, null, null]);
});

test.for([
  [
    'a burst after a quiet start',
    [
      [180, 10],
      [30, 10],
      [15, 25],
      [0, 40],
    ],
    60,
  ],
  [
    'a lull after a busy start',
    [
      [150, 70],
      [30, 75],
      [0, 75],
    ],
    null,
  ],
  [
    'figures that are far apart',
    [
      [120, 20],
      [0, 80],
    ],
    40,
  ],
  [
    'too short a look, which leaves the average',
    [
      [5, 74],
      [0, 75],
    ],
    60,
  ],
])('the present pace with %s', ([, figures, minutesLeft]) => {
  const pace = new Pace();
  const gauges = figures.map(([ago, usedPercent]) =>
    pace.addTo({ minutes: 300, usedPercent, resetsAt: iso(NOW + 2 * HOUR), at: iso(NOW - ago * MINUTE) }),
  );
  expect(runsOutAt(gauges.at(-1), NOW)).toBe(minutesLeft && NOW + minutesLeft * MINUTE);
});
