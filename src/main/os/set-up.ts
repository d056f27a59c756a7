import { app, Menu } from 'electron';
import { APP_ID } from '../../system/install/service.ts';

const TOAST_ACTIVATOR = '6F1B0C52-3D7E-4A8B-9C41-58E2A7D0B913';

/**
 * On macOS the keys for copy, paste, close and quit work only through a menu. It has no Hide, which would take the
 * island away with no Dock icon to bring it back.
 */
const macMenu = (): Menu =>
  Menu.buildFromTemplate([
    { label: app.name, submenu: [{ role: 'quit' }] },
    { role: 'fileMenu' },
    { role: 'editMenu' },
  ]);

/** Makes Electron a tray app on this system. Call it before Electron is ready. */
export function setUpTrayApp(): void {
  if (process.platform === 'linux') {
    // GTK would load an OpenGL driver, about 30 MB, that nothing here uses.
    process.env.GDK_GL = 'disable';
  }
  if (process.platform === 'win32') {
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
    app.setToastActivatorCLSID(TOAST_ACTIVATOR);
  }
  Menu.setApplicationMenu(process.platform === 'darwin' ? macMenu() : null);
  app.dock?.hide();
  // With no listener, Electron quits when the popover is freed.
  app.on('window-all-closed', () => {});
}
