import { expect, test } from 'vitest';
import { words } from '../../../src/cli/words.ts';
import { AlertDecider, alertFor } from '../../../src/core/alerts/alerts.ts';
import { applySeen, indicatorsOf, newsOf } from '../../../src/core/alerts/attention.ts';
import { wantsAlert } from '../../../src/core/alerts/mutes.ts';
import { combine } from '../../../src/core/combine.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { HOUR, iso, MINUTE } from '../../../src/core/time.ts';
import { alertText } from '../../../src/ui/alerts/alert-text.ts';
import { session } from '../../support/sessions.ts';

const NOW = Date.parse(session().since);
const snapshotOf = (sessions) => combine([{ sessions, sources: [{ id: session().source }], problems: [] }]);

/** The alerts that a run of snapshots raises, each snapshot given as its rows. */
function alertsOf(...steps) {
  const decider = new AlertDecider();
  const news = steps.flatMap((rows) => decider.newsIn(snapshotOf([rows].flat().map(session)), NOW, () => true));
  return news.map(({ id, reason }) => `${id} ${reason}`);
}

const [working, done, approval] = [{}, { reason: 'done' }, { reason: 'approval' }];

test.for([
  ['nothing at launch', [done, done], []],
  ['one for a finished turn, however often it is seen', [working, done, { ...done, title: 'Renamed' }], ['a done']],
  ['none when the same ending comes back after compaction', [working, done, working, done], ['a done']],
  ['one for each turn', [working, done, { ...done, key: 'turn-2' }], ['a done', 'a done']],
  ['a stall does not swallow the later end', [working, { reason: 'silent' }, done], ['a silent', 'a done']],
  ['each prompt', [working, approval, working, approval], ['a approval', 'a approval']],
  ['none when a session drops out of sight and returns', [working, approval, [], approval], ['a approval']],
  ['one for a session that begins and ends between two looks', [[], done], ['a done']],
  [
    'none for an old result that comes into sight',
    [[], { ...done, since: iso(NOW - MINUTE), turnStartedAt: null }],
    [],
  ],
  ['none for Esc', [working, { reason: 'interrupted' }], []],
  ['none for a turn under five seconds', [working, { ...done, turnStartedAt: iso(NOW - 4900) }], []],
  ['none for a finished headless run', [working, { ...done, surface: 'headless' }], []],
  ['one for a failed headless run', [working, { reason: 'error', surface: 'headless' }], ['a error']],
  ['none for news that has already faded', [working, { ...done, state: 'idle' }], []],
])('alerts: %s', ([, steps, expected]) => {
  expect(alertsOf(...steps)).toEqual(expected);
});

test('all the sessions that meet one limit raise one alert', () => {
  const limited = (id, hours) => ({ id, reason: 'limited', resetsAt: iso(NOW + hours * HOUR) });
  expect(alertsOf([], limited('a', 1), limited('b', 1), limited('c', 50))).toEqual(['a limited', 'c limited']);
});

test('an ignored approval reminds once, and time asleep does not count', () => {
  const decider = new AlertDecider();
  const waiting = snapshotOf([session(approval)]);
  for (const snapshot of [snapshotOf([session()]), waiting]) decider.newsIn(snapshot, NOW, () => true);
  const remindersAt = (minutes) => decider.reminders(waiting, NOW + minutes * MINUTE, 5 * MINUTE).length;
  expect(remindersAt(4)).toBe(0);
  decider.wake(NOW + 60 * MINUTE);
  expect([61, 65, 90].map(remindersAt)).toEqual([0, 1, 0]);
});

test('mutes, pause and quiet hours', () => {
  const night = new Date(2027, 0, 2, 23, 30).getTime();
  const wants = (alerts, fields = {}, now = night) =>
    wantsAlert(session({ ...done, ...fields }), { ...DEFAULT_SETTINGS.alerts, ...alerts }, now);
  const quietHours = { enabled: true, from: '22:00', to: '08:00' };
  expect(wants({})).toBe(true);
  expect(wants({ mutedProviders: ['claude'] })).toBe(false);
  expect(wants({ mutedSessions: [session().uid] })).toBe(false);
  expect(['/home/dev/', '/home/dev/shop'].map((folder) => wants({ mutedFolders: [folder] }))).toEqual([false, true]);
  expect(wants({ mutedFolders: ['c:/Code'] }, { cwd: 'C:\\code\\shop' })).toBe(false);
  expect(['headless', 'terminal'].map((surface) => wants({ headless: false }, { surface }))).toEqual([false, true]);
  expect([1, -1].map((hours) => wants({ pausedUntil: iso(night + hours * HOUR) }))).toEqual([false, true]);
  expect([0, 8, 9].map((hours) => wants({ quietHours }, {}, night + hours * HOUR))).toEqual([false, false, true]);
});

test('an alert carries no title or command unless asked to', () => {
  const alert = alertFor([session({ ...approval, detail: 'Bash: npm publish' })]);
  expect(alertText(words, alert, false, NOW)).toEqual({ title: 'Needs approval', body: 'Claude Code · shop-api' });
  expect(alertText(words, alert, true, NOW).body).toContain('npm publish');
});

test('a seen result stops counting toward the icon, a prompt does not, and faded news leaves a dot', () => {
  const signalOf = (fields, isSeen) => {
    const row = session(fields);
    return indicatorsOf(
      [applySeen(row, isSeen ? { [row.uid]: newsOf(row) } : {}), session({ id: 'b' })],
      ['claude'],
    )[0];
  };
  expect(signalOf(done, false)).toEqual({ provider: 'claude', state: 'your-turn', count: 0, dot: false });
  expect(signalOf(done, true)).toEqual({ provider: 'claude', state: 'working', count: 0, dot: false });
  expect(signalOf(approval, true)).toEqual({ provider: 'claude', state: 'your-turn', count: 1, dot: false });
  expect(signalOf({ ...done, state: 'idle' }, false)).toEqual({
    provider: 'claude',
    state: 'working',
    count: 0,
    dot: true,
  });
});
