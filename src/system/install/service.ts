import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** The installer's `appId`. Windows shows notifications only for the id on its Start Menu shortcut. */
export const APP_ID = 'app.agent-island';

export interface ServiceCommand {
  command: string[];
  env: Record<string, string>;
}

/** How one system keeps a program running for a user. */
export interface UserService {
  /** Exists for as long as the service is installed. */
  file: string;
  /** Starts it now and at each login, in the place of one that was installed before. */
  install(command: ServiceCommand): Promise<void>;
  /** Stops it and removes its file. */
  uninstall(): Promise<void>;
}

export async function writeServiceFile(file: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, content, { mode: 0o600 });
}

export const xmlText = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
