import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { plainLine } from '../../core/text.ts';
import { orNull } from '../../system/files.ts';
import { dataFolder } from './data-folder.ts';

export const LOG_FILE = 'agent-island.log';

export const logFolder = (): string => join(dataFolder(), 'logs');

export const asLogLine = (text: string): string => `${new Date().toISOString()} ${plainLine(text, 500)}\n`;

/** For a process that may not lead. A log that cannot be written holds nothing up. */
export function logLine(text: string): void {
  orNull(() => {
    mkdirSync(logFolder(), { recursive: true, mode: 0o700 });
    appendFileSync(join(logFolder(), LOG_FILE), asLogLine(text), { mode: 0o600 });
  });
}
