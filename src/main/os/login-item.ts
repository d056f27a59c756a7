import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { applicationData } from '../../engine/store/data-folder.ts';
import { autostartEntry } from './autostart-entry.ts';
import { hasFlag, setFlag } from './flags.ts';

/** Without an installer the program is bare Electron, which must be told what to run. */
const launchArguments = (): string[] => (app.isPackaged ? [] : [join(__dirname, 'main.cjs')]);

async function setOnLinux(enabled: boolean): Promise<void> {
  const file = join(applicationData(), 'autostart', 'agent-island.desktop');
  if (!enabled) return rm(file, { force: true });
  const sandbox = app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : [];
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, autostartEntry([process.env.APPIMAGE ?? process.execPath, ...sandbox, ...launchArguments()]));
}

function setOnMac(enabled: boolean): void {
  if (enabled && !app.isPackaged) throw new Error('On macOS only the installed app can open at login.');
  app.setLoginItemSettings({ openAtLogin: enabled });
  if (enabled && app.getLoginItemSettings().status !== 'enabled') {
    throw new Error('Allow Agent Island under Login Items in System Settings.');
  }
}

function setOnWindows(enabled: boolean): void {
  app.setLoginItemSettings({ openAtLogin: enabled, args: launchArguments().map((argument) => `"${argument}"`) });
}

export async function setLaunchAtLogin(enabled: boolean): Promise<void> {
  // The system has one entry for all data folders, so only the one that made it may remove it.
  if (!enabled && !(await hasFlag('login-item'))) return;
  if (process.env.AGENT_ISLAND_DEMO) throw new Error('The demo leaves your login items alone.');
  await setFlag('login-item', enabled);
  if (process.platform === 'darwin') setOnMac(enabled);
  else if (process.platform === 'win32') setOnWindows(enabled);
  else await setOnLinux(enabled);
}
