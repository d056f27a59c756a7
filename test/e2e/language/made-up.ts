import english, { type Language } from '../../../src/ui/i18n/languages/en.ts';

const GREEK = 'αβψδεφγηιξκλμνοπθρστυωςχυζ';

/** Two fifths longer, rounded up. */
const inGreek = (word: string): string =>
  [
    ...word
      .toLowerCase()
      .repeat(2)
      .slice(0, Math.ceil(word.length * 1.4)),
  ]
    .map((letter) => GREEK[letter.charCodeAt(0) - 97])
    .join('');

/** Text that was handed to a sentence stays as it is, or English could hide in it. */
const translate = (text: string, [kept, ...rest]: string[]): string =>
  kept === undefined
    ? text.replace(/[a-z]+/gi, inGreek)
    : text
        .split(kept)
        .map((part) => translate(part, rest))
        .join(kept);

function translated(part, name = '', kept: string[] = []) {
  if (name === 'foreign') return part;
  if (typeof part === 'string') return translate(part, kept);
  if (typeof part !== 'function')
    return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, translated(value, key)]));
  return (...parameters) =>
    translated(
      part(...parameters),
      name,
      parameters.flat().filter((each) => each && typeof each === 'string'),
    );
}

/** English in Greek letters. Whatever keeps its Latin letters did not come from the catalogue. */
const madeUp: Language = (format) => translated(english(format));

export default madeUp;
