import { join } from 'node:path';
import { asNumber, type Fields, parseFields } from '../../core/json.ts';
import { causeOf, type Message } from '../../core/messages/message.ts';
import { DEFAULT_SETTINGS, SETTINGS_VERSION, type Settings } from '../../core/settings/settings.ts';
import type { Problem } from '../../core/snapshot.ts';
import { readText, statOf } from '../../system/files.ts';
import { dataFolder } from './data-folder.ts';

export const settingsPath = (): string => join(dataFolder(), 'config.json');

export const NOT_JSON = 'not valid JSON, which must be UTF-8 and have no comments or trailing commas';

interface LoadedSettings {
  settings: Settings;
  problems: Problem[];
  /** The file is there and gave nothing, so `settings` are only the defaults. */
  isUnusable: boolean;
}

/** Null for text that is not a JSON object. */
export const parseStored = (text: string): Fields | null => parseFields(text.trim() || '{}');

export const isFromNewerRelease = (stored: Fields): boolean => (asNumber(stored.version) ?? 0) > SETTINGS_VERSION;

/** Reads the file itself, because loading `conf` takes longer than all of `status`. Never writes. */
export async function loadSettings(): Promise<LoadedSettings> {
  const subject = settingsPath();
  const defaults = (message?: string | Message): LoadedSettings => ({
    settings: DEFAULT_SETTINGS,
    problems: message ? [{ subject, message }] : [],
    isUnusable: message !== undefined,
  });
  if (!statOf(subject)) return defaults();
  let stored: Fields | null;
  try {
    stored = parseStored(readText(subject));
  } catch (error) {
    return defaults({ code: 'cannot-read', cause: causeOf(error) });
  }
  if (!stored) return defaults(`Ignored, because it is ${NOT_JSON}`);
  const { settingsFrom } = await import('../../core/settings/schema.ts');
  const { settings, faults } = settingsFrom(stored);
  return { settings, problems: faults.map((message) => ({ subject, message })), isUnusable: false };
}
