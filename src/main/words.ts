import { app, systemPreferences } from 'electron';
import { isSame } from '../core/same.ts';
import { LANGUAGES } from '../core/settings/languages.ts';
import { providerInfos } from '../engine/providers/index.ts';
import { outputOf } from '../system/run.ts';
import { systemLocale } from '../system/system-locale.ts';
import { loadWords } from '../ui/i18n/load-words.ts';
import { chooseLanguage, type Locale, tagOf, usesHour12 } from '../ui/i18n/locale.ts';
import type { Words } from '../ui/i18n/words.ts';

let current: { locale: Locale; words: Words } | undefined;
let windowsClock: Promise<string | null> | undefined;
let latest: Promise<unknown> = Promise.resolve();

/** In the user's language as it is now, so never keep the result. */
export const words = (): Words => (current as { words: Words }).words;

export const locale = (): Locale => (current as { locale: Locale }).locale;

/** macOS and Windows each let the user choose a clock apart from their region. */
async function chosenHour12(): Promise<boolean | null> {
  if (process.platform === 'darwin') {
    const isForced = (hours: number): boolean =>
      systemPreferences.getUserDefault(`AppleICUForce${hours}HourTime`, 'boolean');
    return isForced(12) || (isForced(24) ? false : null);
  }
  if (process.platform !== 'win32') return null;
  windowsClock ??= outputOf('reg', ['query', 'HKCU\\Control Panel\\International', '/v', 'sShortTime']);
  const hour = /REG_SZ.*?([hH])/.exec((await windowsClock) ?? '')?.[1];
  return hour ? hour === 'h' : null;
}

async function load(setting: string): Promise<boolean> {
  const system = tagOf(process.platform === 'linux' ? systemLocale('LC_TIME') : app.getSystemLocale());
  const wanted = {
    language: chooseLanguage(setting, app.getPreferredSystemLanguages(), LANGUAGES),
    system: system ?? 'en',
    hour12: (await chosenHour12()) ?? usesHour12(system),
  };
  if (isSame(wanted, current?.locale)) return false;
  current = { locale: wanted, words: await loadWords(wanted, providerInfos()) };
  return true;
}

/** Follows the `language` setting, and resolves with whether anything changed. Electron must be ready. */
export function speak(setting: string): Promise<boolean> {
  const loading = latest.then(() => load(setting));
  latest = loading.catch(() => {});
  return loading;
}
