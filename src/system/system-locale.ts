/** The name of the system's locale for one purpose. Windows has no variables for it, and there ICU asks the system. */
export function systemLocale(category: 'LC_TIME' | 'LC_MESSAGES'): string | undefined {
  const { LC_ALL, LANG, [category]: own } = process.env;
  const named = LC_ALL || own || LANG;
  return named || process.platform === 'linux' ? named : new Intl.DateTimeFormat().resolvedOptions().locale;
}
