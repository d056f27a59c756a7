import { BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent, ipcMain } from 'electron';
import { causeOf, foreign, type Message } from '../../core/messages/message.ts';
import { CHANNELS, type Reply, type View } from '../../ui/ipc/bridge.ts';
import type { Intent } from '../../ui/ipc/intents.ts';
import { ORIGIN } from '../windows/pages.ts';
import { words } from '../words.ts';

const windowOf = ({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent): BrowserWindow | null =>
  senderFrame?.origin === ORIGIN && senderFrame.parent === null ? BrowserWindow.fromWebContents(sender) : null;

const refused = (cause: Message): Reply => ({ ok: false, message: words().say(cause), cause });

/** Answers our own pages and no other sender. */
export function answerPages(view: () => View, perform: (intent: Intent, sender: BrowserWindow) => unknown): void {
  ipcMain.on(CHANNELS.view, (event) => {
    event.returnValue = windowOf(event) && view();
  });
  ipcMain.handle(CHANNELS.intent, async (event, payload: unknown): Promise<Reply> => {
    const sender = windowOf(event);
    const intent = (await import('../../ui/ipc/intents.ts')).intentSchema.safeParse(payload);
    if (!sender || !intent.success) return refused(foreign('The app does not take that request.'));
    try {
      return { ok: true, result: await perform(intent.data, sender) };
    } catch (error) {
      return refused(causeOf(error));
    }
  });
}

export function sendToPages(view: View): void {
  for (const { webContents } of BrowserWindow.getAllWindows()) {
    if (!webContents.isDestroyed() && !webContents.isCrashed()) webContents.send(CHANNELS.view, view);
  }
}
