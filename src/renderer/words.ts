import opening from 'language-in-use';
import { intlFormat } from '../ui/i18n/intl-format.ts';
import type { Language } from '../ui/i18n/languages/en.ts';
import { type Words, wordsOf } from '../ui/i18n/words.ts';
import type { View } from '../ui/ipc/bridge.ts';

const loaded = new Map<string, Language>();
let current: { key: string; words: Words } | undefined;

/** In the user's language as it is now. Call it while drawing, and never keep the result. */
export const words = (): Words => (current as { words: Words }).words;

/** Follows the view's locale. A language that is new to the page must be fetched first, and then `onLoaded` is called. */
export function speakFor({ locale, providers }: View, onLoaded: () => void): void {
  const key = JSON.stringify(locale);
  if (key === current?.key) return;
  if (!current) loaded.set(locale.language, opening);
  const language = loaded.get(locale.language);
  if (language) {
    current = { key, words: wordsOf(language, intlFormat(locale), providers) };
    document.documentElement.lang = locale.language;
    return;
  }
  void import(/* @vite-ignore */ `/language-${locale.language}.js`).then((module: { default: Language }) => {
    loaded.set(locale.language, module.default);
    onLoaded();
  });
}
