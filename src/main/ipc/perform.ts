import { app, type BrowserWindow } from 'electron';
import type { Hub } from '../../engine/hub.ts';
import type { Intent, IntentOf, ResultOf } from '../../ui/ipc/intents.ts';
import type { ClosedBanners } from '../alerts/closed-banners.ts';
import type { Delivery } from '../alerts/delivery.ts';
import type { AutoResume } from '../auto-resume.ts';
import { playSound } from '../os/sound.ts';
import type { Island } from '../windows/island.ts';
import type { Popover } from '../windows/popover.ts';
import { openWindow } from '../windows/windows.ts';
import { answerHandlers } from './answer-intents.ts';
import { reportHandlers } from './report-intents.ts';
import { sessionHandlers } from './session-intents.ts';
import { settingsHandlers } from './settings-intents.ts';
import { triggerHandlers } from './trigger-intents.ts';

export interface Parts {
  hub: Hub;
  popover: Popover;
  island: Island;
  delivery: Delivery;
  autoResume: AutoResume;
  banners: ClosedBanners;
}

/** `sender` is null for a menu or a notification. What a handler returns or throws goes back to the page. */
export type Handlers = {
  [Type in Intent['type']]: (
    intent: IntentOf<Type>,
    parts: Parts,
    sender: BrowserWindow | null,
  ) => ResultOf<Type> | Promise<ResultOf<Type>>;
};

const HANDLERS: Handlers = {
  ...sessionHandlers,
  ...settingsHandlers,
  ...triggerHandlers,
  ...reportHandlers,
  ...answerHandlers,
  'play-sound': ({ sound }) => playSound(sound),
  'open-window': ({ page }, { popover }) => {
    popover.hide();
    return openWindow(page);
  },
  'open-popover': (_intent, { popover, island }, sender) =>
    popover.show(sender === island.window ? island.gap() : undefined),
  'close-banner': ({ key }, { banners }) => banners.close(key),
  'follow-announcement': (_intent, { island }) => island.endAnnouncement()?.onClick(),
  'close-announcement': (_intent, { island }) => void island.endAnnouncement(),
  'leave-island': (_intent, { island }) => island.window?.blur(),
  'close-popover': (_intent, { popover }) => popover.hide(),
  fit: ({ width, height, isHeld }, { popover, island }, sender) =>
    [popover, island].find((part) => part.window === sender)?.fit({ width, height }, isHeld),
  quit: () => app.quit(),
};

export const perform = (intent: Intent, parts: Parts, sender: BrowserWindow | null): unknown =>
  HANDLERS[intent.type](intent as never, parts, sender);
