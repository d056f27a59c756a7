import { Menu, type Tray } from 'electron';
import type { Hub } from '../../engine/hub.ts';
import type { Intent } from '../../ui/ipc/intents.ts';
import { describePause } from '../../ui/overview.ts';

export function attachTrayMenu(tray: Tray, hub: Hub, perform: (intent: Intent) => void): void {
  const isPaused = (): boolean => describePause(hub.settings, Date.now()) !== null;
  const item = (label: string, intent: Intent): Electron.MenuItemConstructorOptions => ({
    label,
    click: () => perform(intent),
  });
  const build = (): Menu =>
    Menu.buildFromTemplate([
      item('Open Agent Island', { type: 'open-popover' }),
      item(isPaused() ? 'Resume Alerts' : 'Pause Alerts for an Hour', { type: 'pause-alerts', paused: !isPaused() }),
      item('Today', { type: 'open-window', page: 'today' }),
      item('Settings…', { type: 'open-window', page: 'settings' }),
      { type: 'separator' },
      item('Quit', { type: 'quit' }),
    ]);

  if (process.platform !== 'linux') {
    tray.on('right-click', () => tray.popUpContextMenu(build()));
    return;
  }
  // A Linux desktop shows the menu by itself, so it must be current beforehand.
  let pauseEnd: NodeJS.Timeout | undefined;
  const update = (): void => {
    tray.setContextMenu(build());
    clearTimeout(pauseEnd);
    const left = Date.parse(hub.settings.alerts.pausedUntil ?? '') - Date.now();
    if (left > 0) pauseEnd = setTimeout(update, Math.min(left, 2 ** 31 - 1));
  };
  hub.on('settings', update);
  update();
}
