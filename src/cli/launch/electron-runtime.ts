import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { causeOf } from '../../core/messages/message.ts';
import { orNull, readText, statOf } from '../../system/files.ts';
import { displaySwitches } from '../../system/install/app-switches.ts';
import { ownAppImage } from '../../system/install/command-shim.ts';
import { words } from '../words.ts';
import { ownBundle } from './mac-bundle.ts';

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

export interface AppCommand {
  program: string;
  args: string[];
  /** On macOS, the `.app` folder that holds the program. */
  bundle?: string;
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

export const hasElectron = (): boolean => Boolean(process.versions.electron || electronBinary());

async function inMacBundle({ program, args }: AppCommand): Promise<AppCommand> {
  const original = resolve(program, '..', '..', '..');
  if (process.versions.electron) return { program, args, bundle: original };
  const bundle = await ownBundle(original).catch((error: unknown) => {
    console.error(
      `Electron could not be signed, so the island stands in for notifications: ${words.say(causeOf(error))}`,
    );
    return original;
  });
  return { program: join(bundle, relative(original, program)), args, bundle };
}

/** How to start the tray app, or null while there is no Electron runtime. */
export async function appCommand(): Promise<AppCommand | null> {
  // An installed app runs this command on its own binary.
  const isInstalled = Boolean(process.versions.electron);
  const program = isInstalled ? (ownAppImage() ?? process.execPath) : electronBinary();
  if (!program) return null;
  const args = [
    // Chromium refuses to run as root with its sandbox.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...displaySwitches(),
    ...(isInstalled ? [] : [join(__dirname, '..', 'main', 'main.cjs')]),
  ];
  return process.platform === 'darwin' ? inMacBundle({ program, args }) : { program, args };
}

/** Null where nothing can be downloaded. */
export function downloadElectron(): Promise<unknown> | null {
  const folder = electronPackage();
  if (!folder || process.env.ELECTRON_OVERRIDE_DIST_PATH) return null;
  const download = spawn(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore', windowsHide: true });
  process.on('exit', () => download.kill());
  return once(download, 'exit');
}
