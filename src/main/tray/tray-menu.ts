import { Menu, type Tray } from 'electron';
import { pausedUntil } from '../../core/alerts/mutes.ts';
import type { Hub } from '../../engine/hub.ts';
import type { Intent } from '../../ui/ipc/intents.ts';
import { words } from '../words.ts';

const LONGEST_TIMER = 2 ** 31 - 1;

export function attachTrayMenu(tray: Tray, hub: Hub, perform: (intent: Intent) => void): void {
  const pauseEnd = (): number | null => pausedUntil(hub.settings.alerts, Date.now());
  const item = (label: string, intent: Intent): Electron.MenuItemConstructorOptions => ({
    label,
    click: () => perform(intent),
  });
  function build(): Menu {
    const { menu } = words().app;
    const isPaused = pauseEnd() !== null;
    return Menu.buildFromTemplate([
      item(menu.open, { type: 'open-popover' }),
      item(isPaused ? menu.resume : menu.pause, { type: 'pause-alerts', paused: !isPaused }),
      item(menu.today, { type: 'open-window', page: 'today' }),
      item(menu.settings, { type: 'open-window', page: 'settings' }),
      { type: 'separator' },
      item(menu.quit, { type: 'quit' }),
    ]);
  }

  if (process.platform !== 'linux') {
    const popUp = (): void => tray.popUpContextMenu(build());
    tray.on('right-click', popUp).on('click', (event) => isMenuClick(event) && popUp());
    return;
  }
  // A Linux desktop shows the menu by itself, so it must be current beforehand.
  let timer: NodeJS.Timeout | undefined;
  const update = (): void => {
    tray.setContextMenu(build());
    clearTimeout(timer);
    const end = pauseEnd();
    if (end !== null) timer = setTimeout(update, Math.min(end - Date.now(), LONGEST_TIMER));
  };
  hub.on('settings', update);
  update();
}

/** On macOS, Control-click is the other button, but arrives as a plain click. */
const isMenuClick = ({ ctrlKey }: Electron.KeyboardEvent): boolean => process.platform === 'darwin' && ctrlKey === true;

/** A double click begins with a click that has opened the popover, and must leave it open. */
export function attachTrayClicks(tray: Tray, popover: { click(): void; show(): void }): void {
  tray.on('click', (event) => isMenuClick(event) || popover.click());
  tray.on('double-click', () => popover.show());
}
