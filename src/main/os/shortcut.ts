import { globalShortcut } from 'electron';
import { failure } from '../../core/messages/message.ts';

export function setShortcut(accelerator: string, pressed: () => void): void {
  globalShortcut.unregisterAll();
  if (accelerator === '') return;
  let registered: boolean;
  try {
    registered = globalShortcut.register(accelerator, pressed);
  } catch {
    throw failure({ code: 'shortcut-not-keys', keys: accelerator });
  }
  if (!registered) throw failure({ code: 'shortcut-taken', keys: accelerator });
}
