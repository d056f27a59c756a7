import { expect, test } from 'vitest';
import { words } from '../../../src/cli/words.ts';
import { AlertDecider, alertFor } from '../../../src/core/alerts/alerts.ts';
import { wantsAlert } from '../../../src/core/alerts/mutes.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { HOUR, iso, MINUTE } from '../../../src/core/time.ts';
import { alertText } from '../../../src/ui/alerts/alert-text.ts';
import { session } from '../../support/sessions.ts';

const NOW = Date.parse(session().since);
const SOURCES = [{ id: session().source }];

/** The alerts that a run of snapshots raises, each snapshot given as its rows. */
function alertsOf(...steps) {
  const decider = new AlertDecider();
  const news = steps.flatMap((rows) => decider.newsIn([rows].flat().map(session), SOURCES, NOW, () => true));
  return news.map(({ id, reason }) => `${id} ${reason}`);
}

const [working, done, approval] = [{}, { reason: 'done' }, { reason: 'approval' }];
const asks = { sideQuestion: 'Tabs or spaces?' };
const trigger = { startedTurn: true, resumesAt: null };

test.for([
  ['nothing at launch', [done, done], []],
  ['one for a finished turn, however often it is seen', [working, done, { ...done, title: 'Renamed' }], ['a done']],
  ['none when the same ending comes back after compaction', [working, done, working, done], ['a done']],
  ['one for each turn', [working, done, { ...done, key: 'turn-2' }], ['a done', 'a done']],
  ['a stall does not swallow the later end', [working, { reason: 'silent' }, done], ['a silent', 'a done']],
  ['each request', [working, approval, working, approval], ['a approval', 'a approval']],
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
  [
    'none for a turn that sleeps until its wake-up',
    [working, { ...done, background: { wakesAt: iso(NOW + HOUR) } }],
    [],
  ],
  [
    'one for the short turn that closes background work',
    [working, { ...done, automatic: true, turnStartedAt: iso(NOW - 900) }],
    ['a done'],
  ],
  ['one for a question asked in passing', [working, asks, { ...asks, reason: 'tool' }, working, asks], ['a thinking']],
  ['none for a question that was there at launch', [asks, { ...asks, reason: 'tool' }], []],
  ['none for the end of a resumed turn', [working, { ...done, trigger }, { reason: 'error', trigger }], []],
  ['one for a request in a resumed turn', [working, { ...approval, trigger }], ['a approval']],
  [
    'one for a limit that will mend itself',
    [working, { reason: 'limited' }, { reason: 'limited', autoContinue: 'armed' }],
    ['a limited'],
  ],
])('alerts: %s', ([, steps, expected]) => {
  expect(alertsOf(...steps)).toEqual(expected);
});

test('all the sessions that meet one limit raise one alert', () => {
  const limited = (id, hours) => ({ id, reason: 'limited', resetsAt: iso(NOW + hours * HOUR) });
  expect(alertsOf([], limited('a', 1), limited('b', 1), limited('c', 50))).toEqual(['a limited', 'c limited']);
});

test('an ignored approval reminds once, and time asleep does not count', () => {
  const decider = new AlertDecider();
  for (const fields of [working, approval]) decider.newsIn([session(fields)], SOURCES, NOW, () => true);
  const remindersAt = (minutes) => decider.reminders(NOW + minutes * MINUTE, 5 * MINUTE).length;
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

test('an alert tells its session apart, and carries no title, command or reply unless asked to', () => {
  const text = (fields, showDetail) =>
    alertText(
      words,
      alertFor([session({ repository: 'shop', worktree: 'shop-api', account: 'work', ...fields })]),
      { to: 'desktop', showDetail },
      NOW,
    );
  const asking = { ...approval, detail: 'Bash: npm publish' };
  const replied = { ...done, lastMessage: 'Both work. Which one do you prefer?' };
  expect(text(asking, false)).toEqual({ title: 'Needs approval', body: 'Claude Code · shop · shop-api · work' });
  expect(text(asking, true).body).toContain('npm publish');
  expect([false, true].map((showDetail) => text(replied, showDetail).body.includes('prefer?'))).toEqual([false, true]);
  expect(text({ sideQuestion: 'Tabs?' }, true)).toEqual({
    title: 'Asks while it works',
    body: expect.stringMatching(/Tabs\?$/),
  });
});

test('a script that keeps failing raises one alert, and another after half an hour of peace', () => {
  const decider = new AlertDecider();
  decider.newsIn([], SOURCES, NOW, () => true);
  const alertsAt = (minutes, cwd = '/a') => {
    const run = session({ id: `${minutes}${cwd}`, reason: 'error', surface: 'headless', cwd });
    return decider.newsIn([run], SOURCES, NOW + minutes * MINUTE, () => true).length;
  };
  expect(Array.from({ length: 20 }, (_, run) => alertsAt(run * 2))).toEqual([1, ...Array(19).fill(0)]);
  expect([alertsAt(38.5, '/b'), alertsAt(45, '/c'), alertsAt(70)]).toEqual([0, 1, 1]);
});
