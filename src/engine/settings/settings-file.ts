import { join } from 'node:path';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings/settings.ts';
import type { Problem } from '../../core/snapshot.ts';
import { namesIn, statOf } from '../../system/files.ts';
import { dataFolder } from '../store/data-folder.ts';

export const SETTINGS_FILE = 'config.json';

export const settingsPath = (): string => join(dataFolder(), SETTINGS_FILE);

interface LoadedSettings {
  settings: Settings;
  problems: Problem[];
  /** The file is there and gave nothing, so `settings` are only the defaults. */
  isUnusable: boolean;
}

/** Never writes. With no file to read, it does not load the store. */
export async function loadSettings(): Promise<LoadedSettings> {
  const subject = settingsPath();
  if (!statOf(subject)) return { settings: DEFAULT_SETTINGS, problems: [], isUnusable: false };
  const { settingsStore, syntaxFault } = await import('./settings-store.ts');
  const { value, faults, damage } = settingsStore.read();
  const causes = damage ? [damage.code === 'not-json' ? syntaxFault() : damage] : faults;
  const problems = causes.map((message) => ({ subject, message }));
  return { settings: value, problems, isUnusable: damage !== null };
}

/** The settings files that were moved away because they could not be parsed, until the user deletes them. */
export const setAsideSettings = (): Problem[] =>
  (namesIn(dataFolder()) ?? [])
    .filter((name) => name.startsWith(`${SETTINGS_FILE}.corrupt-`))
    .map((name) => ({ subject: join(dataFolder(), name), message: { code: 'settings-set-aside' } }));
