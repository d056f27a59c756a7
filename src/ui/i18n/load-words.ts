import type { ProviderInfo } from '../../core/snapshot.ts';
import { intlFormat } from './intl-format.ts';
import type { Language } from './languages/en.ts';
import type { Locale } from './locale.ts';
import { type Words, wordsOf } from './words.ts';

const LANGUAGES = import.meta.glob<Language>('./languages/*.ts', { import: 'default' });

/** Loads that one language, and no other. */
export async function loadWords(locale: Locale, providers: ProviderInfo[]): Promise<Words> {
  const load = LANGUAGES[`./languages/${locale.language}.ts`] as () => Promise<Language>;
  return wordsOf(await load(), intlFormat(locale), providers);
}
