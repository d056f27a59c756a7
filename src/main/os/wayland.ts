import { spawn } from 'node:child_process';
import { displaySwitches } from '../../system/install/app-switches.ts';
import { ownAppImage } from '../../system/install/command-shim.ts';

/**
 * Electron chooses Wayland before any of our code runs, so an app that was started without a choice, as by a double
 * click, has to start again. Returns whether it did.
 */
export function restartOnX11(): boolean {
  const args = process.argv.slice(1);
  const switches = displaySwitches();
  const isWayland = process.env.XDG_SESSION_TYPE === 'wayland' || Boolean(process.env.WAYLAND_DISPLAY);
  if (!isWayland || switches.length === 0 || args.some((argument) => argument.startsWith('--ozone-platform=')))
    return false;
  // `app.relaunch` would run from an AppImage's mount, which goes away with this process.
  spawn(ownAppImage() ?? process.execPath, [...switches, ...args], { detached: true, stdio: 'ignore' }).unref();
  return true;
}
