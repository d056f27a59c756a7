/** How the user wants things written. */
export interface Locale {
  /** The code of one of our languages. */
  language: string;
  /** The system's locale for dates and numbers. */
  system: string;
  hour12: boolean;
}

/** A POSIX name such as `de_DE.UTF-8` as a language tag. Null for `C`, and for what is no locale. */
export function tagOf(name: string | undefined): string | null {
  const [, language, script, region] =
    /^([a-z]{2,3})(?:[-_]([A-Z][a-z]{3}))?(?:[-_]([A-Z]{2}|\d{3}))?(?![a-z])/.exec(name ?? '') ?? [];
  return language ? [language, script, region].filter(Boolean).join('-') : null;
}

/** A locale that is not known keeps the 24-hour clock, as `C` does. */
export const usesHour12 = (tag: string | null): boolean =>
  tag !== null && new Intl.DateTimeFormat(tag, { hour: 'numeric' }).resolvedOptions().hour12 === true;

/** The first of the user's languages that we have, and otherwise English. */
export function chooseLanguage(setting: string, preferred: string[], available: string[]): string {
  if (setting !== 'auto') return setting;
  const spelt = (tag: string): string => {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  };
  const wanted = preferred.flatMap((name) => tagOf(name) ?? []).map(spelt);
  return wanted.flatMap((one) => available.filter((code) => spelt(code) === one))[0] ?? 'en';
}
