import { realpathSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Options } from 'conf';
import { getProperty, setProperty } from 'dot-prop';
import { parseFields } from '../../core/json.ts';
import { checkSetting, SETTING_KEYS, settingsFrom } from '../../core/settings/schema.ts';
import { SETTINGS_VERSION, type Settings } from '../../core/settings/settings.ts';
import type { Problem } from '../../core/snapshot.ts';
import { orNull, readText, statOf } from '../../system/files.ts';
import { replace, withLock } from '../../system/writing.ts';
import { isFromNewerRelease, NOT_JSON, parseStored, settingsPath } from './settings-file.ts';

type Stored = Record<string, unknown>;

/** Opens a `conf` store: `electron-store` in the app, `conf` itself in the command. */
export type OpenStore = (options: Options<Stored>) => { store: Stored } | Promise<{ store: Stored }>;

const openConf: OpenStore = async (options) => new (await import('conf')).default<Stored>(options);

function moveIfCorrupt(): Problem[] {
  const path = settingsPath();
  if (!statOf(path) || parseStored(readText(path))) return [];
  const aside = `${path}.corrupt-${Date.now()}`;
  renameSync(path, aside);
  return [
    {
      subject: aside,
      message: `The settings file was ${NOT_JSON}. It was moved here, and the defaults are used`,
    },
  ];
}

/** Returns what to tell the user, if it did. */
export const setAsideCorruptSettings = (): Promise<Problem[]> => withLock(settingsPath(), moveIfCorrupt);

/** On a nearly full disk `conf` saves half a file and reports no error, so it saves a draft, which is checked first. */
async function save(stored: Stored, openStore: OpenStore): Promise<void> {
  const path = orNull(() => realpathSync(settingsPath())) ?? settingsPath();
  const [cwd, configName] = [dirname(path), 'config.draft'];
  const draft = join(cwd, `${configName}.json`);
  try {
    (await openStore({ cwd, configName, configFileMode: 0o600, clearInvalidConfig: true })).store = stored;
    if (!parseFields(readText(draft))) throw Object.assign(new Error('short write'), { code: 'ENOSPC' });
    await replace(draft, path);
  } finally {
    orNull(() => rmSync(draft));
  }
}

/**
 * Stores only what `change` changed, so that the rest of the file stays as its owner wrote it.
 * Rejects with the cause of a bad value. Returns what to tell the user besides.
 */
export function changeSettings(
  change: (draft: Settings) => void,
  openStore = openConf,
  chosenKey?: string,
): Promise<Problem[]> {
  return withLock(settingsPath(), async () => {
    const text = statOf(settingsPath()) ? readText(settingsPath()) : '';
    const stored = { ...parseStored(text) };
    if (isFromNewerRelease(stored))
      throw new Error(`${settingsPath()} is from a newer Agent Island; update this one to change it`);
    const { settings } = settingsFrom(stored);
    const draft = structuredClone(settings);
    change(draft);
    for (const key of SETTING_KEYS) {
      const value = getProperty(draft, key);
      // A stored value that is bad reads as the default, and choosing the default must still replace it.
      const isChosen = key === chosenKey || !isDeepStrictEqual(value, getProperty(settings, key));
      if (isChosen) setProperty(stored, key, checkSetting(key, value));
    }
    const problems = moveIfCorrupt();
    await save({ ...stored, version: SETTINGS_VERSION }, openStore);
    return problems;
  });
}
