import { join } from 'node:path';
import { app, BrowserWindow, type BrowserWindowConstructorOptions } from 'electron';
import type { WindowPage } from '../../ui/ipc/intents.ts';
import { surfaceColour, urlOf, webPreferences } from './pages.ts';

const WINDOWS: Record<WindowPage, BrowserWindowConstructorOptions> = {
  today: { width: 880, height: 760, minWidth: 680, minHeight: 420 },
  settings: { width: 760, height: 600, minWidth: 660, minHeight: 420 },
};

const open = new Map<WindowPage, BrowserWindow>();

/** Brings a page's one window forward. Closing it frees it. */
export async function openWindow(page: WindowPage): Promise<void> {
  let window = open.get(page);
  if (!window) {
    window = new BrowserWindow({
      ...WINDOWS[page],
      show: false,
      fullscreenable: false,
      icon: join(__dirname, '..', 'window-icon.png'),
      backgroundColor: surfaceColour(),
      webPreferences,
    });
    open.set(page, window);
    window.on('closed', () => open.delete(page));
    await window.loadURL(urlOf(page));
  }
  window.show();
  // An app with no Dock icon is not activated by showing a window.
  if (process.platform === 'darwin') app.focus({ steal: true });
}
