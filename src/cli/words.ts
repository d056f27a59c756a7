import type { PushWords } from '../core/alerts/push-request.ts';
import type { Settings } from '../core/settings/settings.ts';
import { providerInfos } from '../engine/providers/index.ts';
import english from '../ui/i18n/en/index.ts';
import { plainFormat } from '../ui/i18n/plain-format.ts';
import { wordsOf } from '../ui/i18n/words.ts';

/** The command speaks English, whatever the app's language. */
export const words = wordsOf(english, plainFormat, providerInfos());

/** A push is in the user's language. */
export const pushWords = async (_settings: Settings): Promise<PushWords> =>
  (await import('../ui/alerts/push-words.ts')).pushWordsOf(words);
