import { BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent, ipcMain } from 'electron';
import { causeOf, type Message } from '../../core/messages/message.ts';
import { CHANNELS, type Reply } from '../../ui/ipc/bridge.ts';
import type { Intent } from '../../ui/ipc/intents.ts';
import { ORIGIN } from '../windows/pages.ts';
import { words } from '../words.ts';
import type { Views } from './views.ts';

const windowOf = ({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent): BrowserWindow | null =>
  senderFrame?.origin === ORIGIN && senderFrame.parent === null ? BrowserWindow.fromWebContents(sender) : null;

const refused = (cause: Message): Reply => ({ ok: false, message: words().say(cause), cause });

/** Answers our own pages and no other sender. */
export function answerPages(views: Views, perform: (intent: Intent, sender: BrowserWindow) => unknown): void {
  ipcMain.on(CHANNELS.view, (event) => {
    event.returnValue = windowOf(event) && views.first(event.sender);
  });
  ipcMain.handle(CHANNELS.intent, async (event, payload: unknown): Promise<Reply> => {
    const sender = windowOf(event);
    const intent = (await import('../../ui/ipc/intents.ts')).intentSchema.safeParse(payload);
    if (!sender || !intent.success) return refused({ code: 'intent-refused' });
    try {
      return { ok: true, result: await perform(intent.data, sender) };
    } catch (error) {
      return refused(causeOf(error));
    }
  });
}
