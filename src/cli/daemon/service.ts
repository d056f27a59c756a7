import { join } from 'node:path';
import { causeOf } from '../../core/messages/message.ts';
import { PROVIDERS } from '../../engine/providers/index.ts';
import { applicationData, dataFolder } from '../../engine/store/data-folder.ts';
import { fullPath, statOf } from '../../system/files.ts';
import { commandOf, thisInstallation } from '../../system/install/command-shim.ts';
import { launchdService } from '../../system/install/launchd.ts';
import { scheduledTask } from '../../system/install/scheduled-task.ts';
import type { ServiceCommand, UserService } from '../../system/install/service.ts';
import { systemdService } from '../../system/install/systemd.ts';
import { words } from '../words.ts';

function userService(): UserService {
  if (process.platform === 'darwin') return launchdService();
  if (process.platform === 'win32') return scheduledTask(join(applicationData(), 'agent-island'));
  return systemdService(applicationData());
}

/** A service starts with next to no environment, so it is given the folders that this shell sees, and never a key. */
function daemonCommand(): ServiceCommand {
  const env: Record<string, string> = { AGENT_ISLAND_HOME: dataFolder() };
  if (process.versions.electron) env.ELECTRON_RUN_AS_NODE = '1';
  // A task on Windows has the user's PATH already.
  if (process.env.PATH && process.platform !== 'win32') env.PATH = process.env.PATH;
  for (const { rootVariable } of PROVIDERS) {
    const folder = process.env[rootVariable];
    if (folder) env[rootVariable] = fullPath(folder);
  }
  return { command: [...commandOf(thisInstallation()), 'daemon'], env };
}

export async function installDaemon(): Promise<void> {
  const service = userService();
  const wasInstalled = statOf(service.file) !== null;
  try {
    await service.install(daemonCommand());
  } catch (error) {
    if (!wasInstalled) await service.uninstall();
    const cause = words.say(causeOf(error)).replace(/\.$/, '');
    throw new Error(`The service could not be installed: ${cause}. \`agent-island daemon\` runs without one.`);
  }
  console.log(`The daemon is installed, to run now and from each login: ${service.file}`);
  console.log('`agent-island doctor` says whether it is running.');
  if (process.platform === 'linux') console.log('To keep it running after you log out, run `loginctl enable-linger`.');
}

export async function uninstallDaemon(): Promise<void> {
  const service = userService();
  if (!statOf(service.file)) return console.log('The daemon is not installed as a service.');
  await service.uninstall();
  console.log("The daemon's service is removed.");
}
