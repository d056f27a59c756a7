import { homedir } from 'node:os';
import { app, BrowserWindow, powerMonitor } from 'electron';
import { version } from '../../package.json';
import { causeOf } from '../core/messages/message.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Hub } from '../engine/hub.ts';
import { providerInfos } from '../engine/providers/index.ts';
import { worded } from '../ui/describe.ts';
import type { View } from '../ui/ipc/bridge.ts';
import type { Intent } from '../ui/ipc/intents.ts';
import { AutoResume } from './auto-resume.ts';
import { Delivery } from './delivery.ts';
import { answerPages, sendToPages } from './ipc/ipc.ts';
import { type Parts, perform } from './ipc/perform.ts';
import { hasFlag, setFlag } from './os/flags.ts';
import { setLaunchAtLogin } from './os/login-item.ts';
import type { Presence } from './os/presence.ts';
import { setShortcut } from './os/shortcut.ts';
import { reportingTo } from './problems.ts';
import { TrayIcon } from './tray/tray-icon.ts';
import { attachTrayMenu } from './tray/tray-menu.ts';
import { Island } from './windows/island.ts';
import { Popover } from './windows/popover.ts';
import { locale, speak, words } from './words.ts';

/** Applies a setting now and whenever it changes, here or through the command. */
function follow<Key extends keyof Settings>(hub: Hub, key: Key, apply: (value: Settings[Key]) => unknown): void {
  let applied = hub.settings[key];
  apply(applied);
  hub.on('settings', () => {
    if (hub.settings[key] === applied) return;
    applied = hub.settings[key];
    apply(applied);
  });
}

/** Builds the parts of the app around a hub, and connects them. */
export async function assemble(hub: Hub, presence: Presence): Promise<void> {
  await speak(hub.settings.language);
  const icon = new TrayIcon(hub.snapshot);
  const popover = new Popover(icon.tray);
  const island = new Island(hub);
  const attempt = reportingTo(hub);
  const run = async (intent: Intent): Promise<void> => {
    try {
      await perform(intent, parts, null);
    } catch (error) {
      delivery.tell({ title: app.name, body: words().say(causeOf(error)) }, null);
    }
  };
  const delivery = new Delivery({ hub, island, presence, attempt, run });
  const autoResume = new AutoResume(hub, () => popover.isOpen || BrowserWindow.getFocusedWindow() !== null);
  const parts: Parts = { hub, popover, island, delivery, autoResume };

  const view = (): View => ({
    snapshot: { ...hub.snapshot, sessions: hub.snapshot.sessions.map((session) => worded(words(), session)) },
    providers: providerInfos(),
    settings: hub.settings,
    locale: locale(),
    board: autoResume.board,
    version,
    isMac: process.platform === 'darwin',
    homeFolder: homedir(),
    openings: popover.openings,
    islandGap: island.gap(),
    announcement: island.announcement,
  });
  let quitting = false;
  const draw = (): void => {
    if (quitting) return;
    icon.show(hub.snapshot, !presence.lockedUntilChange);
    island.update();
    if (BrowserWindow.getAllWindows().length > 0) sendToPages(view());
  };
  hub.on('snapshot', draw).on('settings', draw);
  popover.on('ready', draw).on('opening', draw);
  const refreshTriggers = (): void => void autoResume.refresh();
  popover.on('opening', refreshTriggers);
  app.on('browser-window-focus', refreshTriggers);
  autoResume.on('change', draw);
  island.on('change', draw);
  presence.on('change', draw);
  powerMonitor.on('resume', () => hub.refresh());

  answerPages(view, (intent, sender) => perform(intent, parts, sender));
  attachTrayMenu(icon.tray, hub, run);
  follow(hub, 'language', async (language) => (await speak(language)) && hub.emit('settings', hub.settings));
  follow(hub, 'launchAtLogin', (enabled) => attempt('Launch at login', () => setLaunchAtLogin(enabled)));
  follow(hub, 'shortcut', (keys) => attempt('Shortcut', () => setShortcut(keys, () => popover.toggle())));

  // Where the desktop has no tray, launching it again is the way in.
  const open = (): void => void run({ type: 'open-popover' });
  app.on('second-instance', open).on('activate', (_event, hasWindows) => hasWindows || open());
  app.once('before-quit', () => {
    quitting = true;
    icon.stop();
    hub.close();
  });

  if (await hasFlag('introduced')) return;
  open();
  await attempt(app.getPath('userData'), () => setFlag('introduced', true));
}
