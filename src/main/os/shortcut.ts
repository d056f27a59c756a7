import { globalShortcut } from 'electron';

export function setShortcut(accelerator: string, pressed: () => void): void {
  globalShortcut.unregisterAll();
  if (accelerator === '') return;
  let registered: boolean;
  try {
    registered = globalShortcut.register(accelerator, pressed);
  } catch {
    throw new Error(`“${accelerator}” is not a key combination.`);
  }
  if (!registered) throw new Error(`${accelerator} is taken by another app, or this desktop allows no shortcuts.`);
}
