import { contextBridge, ipcRenderer } from 'electron';
import { type Bridge, CHANNELS } from '../ui/ipc/bridge.ts';

const bridge: Bridge = {
  watch(listener) {
    ipcRenderer.on(CHANNELS.view, (_event, update) => listener(update));
    // Synchronous, so that a page has its content and its size before its window is shown.
    listener(ipcRenderer.sendSync(CHANNELS.view));
  },
  send: (intent) => ipcRenderer.invoke(CHANNELS.intent, intent),
};

contextBridge.exposeInMainWorld('bridge', bridge);
