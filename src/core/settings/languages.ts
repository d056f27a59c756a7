/** A language is one file of sentences, so the names of those files are the list. */
export const LANGUAGES = Object.keys(import.meta.glob('../../ui/i18n/languages/*.ts')).map((path) =>
  path.slice(path.lastIndexOf('/') + 1, -'.ts'.length),
);
