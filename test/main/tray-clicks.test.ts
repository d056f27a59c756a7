import { EventEmitter } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/core/settings/settings.ts';
import { attachTrayClicks, attachTrayMenu } from '../../src/main/tray/tray-menu.ts';

vi.mock('electron', () => ({ Menu: { buildFromTemplate: (items) => items } }));
vi.mock('../../src/main/words.ts', async () => {
  const { words } = await import('../../src/cli/words.ts');
  return { words: () => words };
});

test.for([
  ['darwin', [['click', { ctrlKey: true }]], ['menu']],
  ['darwin', [['click', {}]], ['toggle']],
  [
    'win32',
    [
      ['click', {}],
      ['double-click', {}],
    ],
    ['toggle', 'show'],
  ],
  ['win32', [['right-click', {}]], ['menu']],
])('on %s, %j leads to %j', ([platform, events, expected]) => {
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: real }));
  const done = [];
  const tray = Object.assign(new EventEmitter(), { popUpContextMenu: () => done.push('menu') });
  attachTrayClicks(tray, { click: () => done.push('toggle'), show: () => done.push('show') });
  attachTrayMenu(tray, { settings: DEFAULT_SETTINGS }, () => {});
  for (const [name, event] of events) tray.emit(name, event);
  expect(done).toEqual(expected);
});
