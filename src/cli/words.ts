import type { PushWords } from '../core/alerts/push-request.ts';
import { LANGUAGES } from '../core/settings/languages.ts';
import type { Settings } from '../core/settings/settings.ts';
import { providerInfos } from '../engine/providers/index.ts';
import { systemLocale } from '../system/system-locale.ts';
import english from '../ui/i18n/languages/en.ts';
import { chooseLanguage, tagOf, usesHour12 } from '../ui/i18n/locale.ts';
import { plainFormat } from '../ui/i18n/plain-format.ts';
import { wordsOf } from '../ui/i18n/words.ts';

const timeLocale = (): string | null => tagOf(systemLocale('LC_TIME'));

/** The command speaks English, whatever the app's language, and follows the system's clock. */
export const words = wordsOf(
  english,
  plainFormat(() => usesHour12(timeLocale())),
  providerInfos(),
);

/** A push is in the user's language. */
export async function pushWords(settings: Settings): Promise<PushWords> {
  const [{ loadWords }, { pushWordsOf }] = await Promise.all([
    import('../ui/i18n/load-words.ts'),
    import('../ui/alerts/push-words.ts'),
  ]);
  const language = chooseLanguage(settings.language, [systemLocale('LC_MESSAGES') ?? ''], LANGUAGES);
  return pushWordsOf(
    await loadWords({ language, system: timeLocale() ?? 'en', hour12: usesHour12(timeLocale()) }, providerInfos()),
  );
}
