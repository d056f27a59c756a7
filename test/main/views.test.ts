import { expect, test } from 'vitest';
import { words } from '../../src/cli/words.ts';
import { trayStateOf } from '../../src/core/alerts/tray-state.ts';
import { DEFAULT_SETTINGS } from '../../src/core/settings/settings.ts';
import { DAY, HOUR, iso, MINUTE } from '../../src/core/time.ts';
import { autostartEntry } from '../../src/main/os/autostart-entry.ts';
import { playersOf } from '../../src/main/os/sound.ts';
import { acceleratorOf, describeAccelerator } from '../../src/ui/accelerator.ts';
import { describeUsageAge, gaugeOf, summarize } from '../../src/ui/overview.ts';
import { muteChoicesOf, rowActionsOf } from '../../src/ui/row-actions.ts';
import { session } from '../support/sessions.ts';

test.each([
  [{ reason: 'thinking' }, ['open-folder']],
  [{ reason: 'approval' }, ['open-folder']],
  [{ reason: 'done', open: null }, ['open-folder']],
  [{ reason: 'crashed', open: false }, ['open-folder', 'copy-resume-command']],
  [{ reason: 'crashed', open: false, provider: 'plain' }, ['open-folder']],
  [{ reason: 'crashed', open: false, host: 'box' }, []],
  [{ reason: 'new', cwd: null }, []],
])('a row with %o offers %o', (fields, types) => {
  expect(
    rowActionsOf(words, session(fields), { canReopen: fields.provider !== 'plain' }).map(
      (action) => action.intent.type,
    ),
  ).toEqual(types);
});

test('a mute choice toggles its own entry and keeps the others', () => {
  const alerts = { ...DEFAULT_SETTINGS.alerts, mutedFolders: ['/a', '/home/dev/shop-api'], mutedProviders: ['codex'] };
  const [, folder, provider] = muteChoicesOf(words, session(), { ...DEFAULT_SETTINGS, alerts });
  expect(folder).toMatchObject({ label: 'This folder', muted: true, toggle: { value: ['/a'] } });
  expect(provider).toMatchObject({ muted: false, toggle: { value: ['codex', 'claude'] } });
});

test('a mute through a parent folder can be undone from the row', () => {
  const alerts = { ...DEFAULT_SETTINGS.alerts, mutedFolders: ['/home/dev', '/srv'] };
  const choices = muteChoicesOf(words, session(), { ...DEFAULT_SETTINGS, alerts });
  expect(choices.filter(({ muted }) => muted)).toMatchObject([{ label: 'dev', toggle: { value: ['/srv'] } }]);
});

test('sessions are summed up by kind', () => {
  const summaryOf = (sessions) => summarize(words, trayStateOf({ sessions, sources: [], links: [] }).counts);
  const sessions = ['done', 'limited', 'tool'].map((reason) => session({ id: reason, reason }));
  expect([sessions, []].map(summaryOf)).toEqual(['2 need you · 1 working', 'Idle']);
});

test('a gauge is never full early, and gives no figure once its window has reset', () => {
  const now = new Date(2027, 0, 2, 9).getTime();
  const usage = (usedPercent, left) => ({ window: 'weekly', usedPercent, resetsAt: iso(now + left), at: iso(now) });
  expect(gaugeOf(words, usage(99.7, HOUR), now)).toMatchObject({
    name: 'Week',
    percent: 99,
    level: 'high',
    reset: 'resets 10:00',
  });
  expect(gaugeOf(words, usage(104, 2 * DAY), now)).toMatchObject({
    percent: 100,
    level: 'full',
    reset: 'resets in 2 d',
  });
  expect(gaugeOf(words, usage(100, -1), now)).toMatchObject({ percent: null, level: 'low' });
  expect(describeUsageAge(words, [usage(1, 1)], now + 3 * MINUTE)).toBe('3 min ago');
});

test.each([
  [{ code: 'KeyI', key: 'i', ctrlKey: true, altKey: true }, 'Control+Alt+I'],
  [{ code: 'KeyI', key: 'ˆ', altKey: true }, 'Alt+I'],
  [{ code: 'KeyQ', key: 'a', metaKey: true }, 'Super+A'],
  [{ code: 'F9', key: 'F9' }, 'F9'],
  [{ code: 'KeyF', key: 'F', shiftKey: true }, null],
  [{ code: 'ControlLeft', key: 'Control', ctrlKey: true }, null],
])('the press %o is the shortcut %s', (press, accelerator) => {
  expect(acceleratorOf(press)).toBe(accelerator);
});

test('a shortcut is written as its system writes it', () => {
  expect(describeAccelerator('Alt+Super+I', true)).toBe('⌥⌘I');
  expect(describeAccelerator('Control+Alt+I', false)).toBe('Ctrl + Alt + I');
});

test('an autostart entry keeps an awkward path as one argument', () => {
  expect(autostartEntry(['/opt/My "100%" $app', '--flag'])).toContain(
    `\n${String.raw`Exec="/opt/My \\"100%%\\" \\$app" "--flag"`}\n`,
  );
});

test('a sound’s path is never part of a script', () => {
  expect(playersOf('darwin', '/a b.wav')).toEqual([['afplay', '/a b.wav']]);
  expect(playersOf('win32', "C:\\O'Neil.wav").join()).not.toContain('Neil');
});
