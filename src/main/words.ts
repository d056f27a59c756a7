import { providerInfos } from '../engine/providers/index.ts';
import english from '../ui/i18n/en/index.ts';
import { plainFormat } from '../ui/i18n/plain-format.ts';
import { type Words, wordsOf } from '../ui/i18n/words.ts';

const current = wordsOf(english, plainFormat, providerInfos());

/** In the user's language as it is now, so never keep the result. */
export const words = (): Words => current;
