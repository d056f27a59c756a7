import { app, dialog } from 'electron';
import { causeOf } from '../core/messages/message.ts';
import { Hub } from '../engine/hub.ts';
import { TRIAL_SWITCH } from '../system/install/app-switches.ts';
import { pushWordsOf } from '../ui/alerts/push-words.ts';
import { assemble } from './assemble.ts';
import { Presence } from './os/presence.ts';
import { profileFolder } from './os/profile.ts';
import { reply } from './os/reply.ts';
import { setUpTrayApp } from './os/set-up.ts';
import { restartOnX11 } from './os/wayland.ts';
import { hostPages } from './windows/pages.ts';
import { speak, words } from './words.ts';

async function launch(): Promise<void> {
  if (restartOnX11()) return app.exit();
  app.setPath('userData', profileFolder());
  app.setName('Agent Island');
  setUpTrayApp();
  if (app.commandLine.hasSwitch(TRIAL_SWITCH)) {
    reply(await (await import('./doctor/desktop-trial.ts')).tryDesktop());
    return app.exit();
  }
  // The lock lives in userData, so a demo can run beside the real app.
  if (!app.requestSingleInstanceLock()) {
    reply('already-running');
    return app.exit();
  }

  const presence = new Presence();
  const hub: Hub = new Hub({
    threaded: true,
    acts: true,
    drawn: () => assembled,
    pushWords: async () => pushWordsOf(words()),
    idleSeconds: () => presence.idleSeconds,
  });
  // The engine reads its first snapshot while Electron starts and shows the icon.
  const opening = hub.open();
  hostPages();
  const assembled = app.whenReady().then(() => assemble(hub, presence, opening));
  await Promise.all([opening, assembled]);
  reply('started');
}

launch().catch(async (error: unknown) => {
  console.error(error);
  await app.whenReady();
  await speak('auto');
  dialog.showErrorBox(words().say({ code: 'app-cannot-start' }), words().say(causeOf(error)));
  app.exit(1);
});
