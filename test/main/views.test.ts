import { expect, test } from 'vitest';
import { words } from '../../src/cli/words.ts';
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
  [{ reason: 'done', open: null }, ['open-folder', 'dismiss']],
  [{ reason: 'crashed', open: false }, ['open-folder', 'copy-resume-command', 'dismiss']],
  [{ reason: 'crashed', open: false, host: 'box' }, ['dismiss']],
  [{ reason: 'new', cwd: null }, []],
])('a row with %o offers %o', (fields, types) => {
  expect(rowActionsOf(session(fields)).map((action) => action.intent.type)).toEqual(types);
});

test('a mute choice toggles its own entry and keeps the others', () => {
  const alerts = { ...DEFAULT_SETTINGS.alerts, mutedFolders: ['/a', '/home/dev/shop-api'], mutedProviders: ['codex'] };
  const [, folder, provider] = muteChoicesOf(words, session(), { ...DEFAULT_SETTINGS, alerts });
  expect(folder).toMatchObject({ label: 'shop-api', muted: true, toggle: { value: ['/a'] } });
  expect(provider).toMatchObject({ muted: false, toggle: { value: ['codex', 'claude'] } });
});

test('a provider is summed up from its own sessions', () => {
  const sessions = [session({ reason: 'done' }), session({ reason: 'limited' }), session()];
  expect(summarize({ sessions, links: [] }, 'claude')).toBe('2 need you · 1 working');
  expect(summarize({ sessions, links: [] }, 'codex')).toBe('Idle');
});

test('a gauge is never full early, and gives no figure once its window has reset', () => {
  const now = new Date(2027, 0, 2, 9).getTime();
  const usage = (usedPercent, left) => ({ window: 'weekly', usedPercent, resetsAt: iso(now + left), at: iso(now) });
  expect(gaugeOf(usage(99.7, HOUR), now)).toEqual({ name: 'Week', percent: 99, level: 'high', reset: 'resets 10:00' });
  expect(gaugeOf(usage(104, 2 * DAY), now)).toMatchObject({ percent: 100, level: 'full', reset: 'resets in 2 d' });
  expect(gaugeOf(usage(100, -1), now)).toMatchObject({ percent: null, level: 'low' });
  expect(describeUsageAge([usage(1, 1)], now + 3 * MINUTE)).toBe('3 min ago');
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
