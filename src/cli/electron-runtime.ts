import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { orNull, readText, statOf } from '../system/files.ts';

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

export interface AppCommand {
  program: string;
  args: string[];
}

/** Loading the package would start a download with no time limit, so it is only located. */
const electronPackage = (): string | null =>
  orNull(() => dirname(createRequire(__filename).resolve('electron/package.json')));

/** Electron crashes without one. Over SSH a Mac or a PC has a screen, but not in front of the user. */
export function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  return process.platform in EXECUTABLES ? !SSH_CONNECTION : Boolean(DISPLAY || WAYLAND_DISPLAY);
}

function electronBinary(): string | null {
  const folder = electronPackage();
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  // The package writes this file last, once the download is whole.
  const downloaded = folder && orNull(() => join(folder, 'dist', readText(join(folder, 'path.txt')).trim()));
  const binary = override ? join(override, EXECUTABLES[process.platform] ?? 'electron') : downloaded;
  return binary && statOf(binary) ? binary : null;
}

/** How to start the tray app, or null while there is no Electron runtime. */
export function appCommand(): AppCommand | null {
  // Chromium refuses to run as root with its sandbox, and native Wayland cannot place a window.
  const args = [
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(process.platform === 'linux' && process.env.DISPLAY ? ['--ozone-platform=x11'] : []),
  ];
  // An installed app runs this command on its own binary.
  if (process.versions.electron) return { program: process.env.APPIMAGE ?? process.execPath, args };
  const program = electronBinary();
  return program ? { program, args: [...args, join(__dirname, '..', 'main', 'main.cjs')] } : null;
}

/** Null where nothing can be downloaded. */
export function downloadElectron(): Promise<unknown> | null {
  const folder = electronPackage();
  if (!folder || process.env.ELECTRON_OVERRIDE_DIST_PATH) return null;
  const download = spawn(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore', windowsHide: true });
  process.on('exit', () => download.kill());
  return once(download, 'exit');
}
