import { setTimeout as delay } from 'node:timers/promises';
import { app, BrowserWindow, powerMonitor } from 'electron';
import { trayStateOf } from '../core/alerts/tray-state.ts';
import { causeOf, foreign } from '../core/messages/message.ts';
import type { Hub } from '../engine/hub.ts';
import { loadSettings } from '../engine/settings/settings-file.ts';
import type { Intent } from '../ui/ipc/intents.ts';
import { ClosedBanners } from './alerts/closed-banners.ts';
import { Delivery } from './alerts/delivery.ts';
import { markSeenInFront } from './alerts/in-front.ts';
import { AutoResume } from './auto-resume.ts';
import { Drawing } from './drawing.ts';
import { followSettings } from './follow-settings.ts';
import { answerPages } from './ipc/ipc.ts';
import { type Parts, perform } from './ipc/perform.ts';
import { recall, remember } from './os/app-state.ts';
import type { Presence } from './os/presence.ts';
import { reportingTo } from './problems.ts';
import { Stillness } from './tray/stillness.ts';
import { TrayIcon } from './tray/tray-icon.ts';
import { attachTrayClicks, attachTrayMenu } from './tray/tray-menu.ts';
import { Island } from './windows/island.ts';
import { Popover } from './windows/popover.ts';
import { speak, words } from './words.ts';

const FIRST_LOOK = 100;

/** Builds the parts of the app around a hub, and connects them. The icon shows while the hub is still `opening`. */
export async function assemble(hub: Hub, presence: Presence, opening: Promise<unknown>): Promise<void> {
  const icon = new TrayIcon(trayStateOf(hub.snapshot));
  // Words, menus and windows would hold up the first look's picture, which is usually a moment away.
  await Promise.race([opening, delay(FIRST_LOOK)]);
  icon.draw(trayStateOf(hub.snapshot), false);
  await speak((await loadSettings()).settings.language);
  const popover = new Popover(icon.tray);
  const island = new Island();
  const reporting = reportingTo(hub);
  const run = async (intent: Intent): Promise<void> => {
    try {
      await perform(intent, parts, null);
    } catch (error) {
      delivery.remark(words().say(causeOf(error)));
    }
  };
  const open = (): void => void run({ type: 'open-popover' });
  const delivery = new Delivery({ hub, island, presence, reporting, run });
  const autoResume = new AutoResume(hub, () => popover.isOpen || BrowserWindow.getFocusedWindow() !== null);
  const parts: Parts = { hub, popover, island, delivery, autoResume, banners: new ClosedBanners(hub) };
  const drawing = new Drawing(parts, icon, new Stillness(presence));

  const refreshTriggers = (): void => hub.inBackground(autoResume.refresh());
  popover.on('opening', refreshTriggers).on('opening', () => delivery.sawList());
  app.on('browser-window-focus', refreshTriggers);
  powerMonitor.on('resume', () => hub.refresh());
  answerPages(drawing.views, (intent, sender) => perform(intent, parts, sender));
  attachTrayClicks(icon.tray, { click: () => popover.click(), show: open });
  attachTrayMenu(icon.tray, hub, run);
  // Where the desktop has no tray, launching it again is the way in.
  app.on('second-instance', open);
  app.once('before-quit', () => {
    drawing.stop();
    hub.close();
  });

  await opening;
  drawing.start();
  // macOS also activates an app as it launches, which is no wish to see the popover.
  app.on('activate', (_event, hasWindows) => hasWindows || open());
  refreshTriggers();
  markSeenInFront(hub, presence);
  followSettings(hub, reporting, () => popover.toggle());

  if (await recall('introduced')) return;
  open();
  await reporting(foreign(app.getPath('userData')), () => remember('introduced', true));
}
