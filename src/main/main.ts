import { app, dialog, Menu } from 'electron';
import { messageOf } from '../core/text.ts';
import { openHub } from '../engine/hub.ts';
import { pushWordsOf } from '../ui/alerts/push-words.ts';
import { assemble } from './assemble.ts';
import { Presence } from './os/presence.ts';
import { profileFolder } from './os/profile.ts';
import { hostPages } from './windows/pages.ts';
import { words } from './words.ts';

/** The installer's `appId`. Windows shows notifications only for the id on its Start Menu shortcut. */
const APP_ID = 'app.agent-island';
const TOAST_ACTIVATOR = '6F1B0C52-3D7E-4A8B-9C41-58E2A7D0B913';

async function launch(): Promise<void> {
  app.setPath('userData', profileFolder());
  app.setName('Agent Island');
  // The lock lives in userData, so a demo can run beside the real app.
  if (!app.requestSingleInstanceLock()) return app.exit();

  const presence = new Presence();
  // The engine reads its first snapshot while Electron starts.
  const opening = openHub({
    threaded: true,
    acts: true,
    pushWords: async () => pushWordsOf(words()),
    idleSeconds: () => presence.idleSeconds,
  });

  if (process.platform === 'linux') {
    // GTK would load an OpenGL driver, about 30 MB, that nothing here uses.
    process.env.GDK_GL = 'disable';
  }
  if (process.platform === 'win32') {
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
    app.setToastActivatorCLSID(TOAST_ACTIVATOR);
  }
  // On macOS the keys for copy, paste and close work only through a menu.
  const roles = ['appMenu', 'fileMenu', 'editMenu'] as const;
  Menu.setApplicationMenu(
    process.platform === 'darwin' ? Menu.buildFromTemplate(roles.map((role) => ({ role }))) : null,
  );
  app.dock?.hide();
  // With no listener, Electron quits when the popover is freed.
  app.on('window-all-closed', () => {});
  hostPages();

  const [hub] = await Promise.all([opening, app.whenReady()]);
  await assemble(hub, presence);
}

launch().catch(async (error: unknown) => {
  console.error(error);
  await app.whenReady();
  dialog.showErrorBox('Agent Island could not start', messageOf(error));
  app.exit(1);
});
