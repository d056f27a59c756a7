import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where this system keeps each application's own files. */
export function applicationData(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  if (process.platform === 'win32') return process.env.APPDATA || join(homedir(), 'AppData', 'Roaming');
  return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

/** The one folder that the app, the daemon and every command write in. It may not exist yet. */
export const dataFolder = (): string =>
  resolve(process.env.AGENT_ISLAND_HOME || join(applicationData(), 'agent-island'));
