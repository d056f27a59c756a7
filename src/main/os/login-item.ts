import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { failure } from '../../core/messages/message.ts';
import { applicationData } from '../../engine/store/data-folder.ts';
import { displaySwitches } from '../../system/install/app-switches.ts';
import { ownAppImage } from '../../system/install/command-shim.ts';
import { recall, remember } from './app-state.ts';
import { autostartEntry } from './autostart-entry.ts';

/** Without an installer the program is bare Electron, which must be told what to run. */
const launchArguments = (): string[] => (app.isPackaged ? [] : [join(__dirname, 'main.cjs')]);

async function setOnLinux(enabled: boolean): Promise<void> {
  const file = join(applicationData(), 'autostart', 'agent-island.desktop');
  if (!enabled) return rm(file, { force: true });
  const sandbox = app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : [];
  await mkdir(dirname(file), { recursive: true });
  const program = ownAppImage() ?? process.execPath;
  await writeFile(file, autostartEntry([program, ...sandbox, ...displaySwitches(), ...launchArguments()]));
}

function setOnMac(enabled: boolean): void {
  if (enabled && !app.isPackaged) throw failure({ code: 'login-item-needs-installed-app' });
  app.setLoginItemSettings({ openAtLogin: enabled });
  if (enabled && app.getLoginItemSettings().status !== 'enabled') {
    throw failure({ code: 'login-item-needs-approval' });
  }
}

function setOnWindows(enabled: boolean): void {
  // Electron quotes each argument itself.
  app.setLoginItemSettings({ openAtLogin: enabled, args: launchArguments() });
}

export async function setLaunchAtLogin(enabled: boolean): Promise<void> {
  // The system has one entry for all data folders, so only the one that made it may remove it.
  if (!enabled && !(await recall('login-item'))) return;
  if (process.env.AGENT_ISLAND_DEMO) throw failure({ code: 'login-item-not-in-demo' });
  await remember('login-item', enabled);
  if (process.platform === 'darwin') setOnMac(enabled);
  else if (process.platform === 'win32') setOnWindows(enabled);
  else await setOnLinux(enabled);
}
