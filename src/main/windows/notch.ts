import { type Display, screen } from 'electron';
import { SECOND } from '../../core/time.ts';
import { outputOf } from '../../system/run.ts';
import type { Size } from '../../ui/placement.ts';

// Electron cannot see the notch. AppKit gives the two usable areas beside it.
const WIDTH_SCRIPT = `ObjC.import('AppKit');
const notched = $.NSScreen.screens.js.find((screen) => screen.safeAreaInsets.top > 0);
notched ? notched.frame.size.width - notched.auxiliaryTopLeftArea.size.width - notched.auxiliaryTopRightArea.size.width : 0`;

const TALL_MENU_BAR = 32;
const USUAL = { width: 200, height: 32 };

export interface Notch extends Size {
  display: Display;
}

export async function findNotch(): Promise<Notch | null> {
  const display = process.platform === 'darwin' && screen.getAllDisplays().find((each) => each.internal);
  if (!display) return null;
  const menuBar = display.workArea.y - display.bounds.y;
  const output = await outputOf('osascript', ['-l', 'JavaScript', '-e', WIDTH_SCRIPT], { timeLimit: 5 * SECOND });
  const width = Math.round(Number.parseFloat(output ?? ''));
  if (Number.isNaN(width)) return menuBar >= TALL_MENU_BAR ? { display, width: USUAL.width, height: menuBar } : null;
  // A menu bar that hides itself has no height.
  return width > 0 ? { display, width, height: menuBar || USUAL.height } : null;
}
