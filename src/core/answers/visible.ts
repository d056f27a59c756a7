/** What draws nothing, steers a terminal, reorders its neighbours or passes for a space. Line feeds and tabs show as themselves. */
const HIDDEN = /((?![\n\t ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

export interface Piece {
  text: string;
  /** `text` is the name of one character that would not be seen. */
  isHidden: boolean;
}

const nameOf = (character: string): string =>
  `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}>`;

export const piecesOf = (text: string): Piece[] =>
  text
    .split(HIDDEN)
    .map((part, index) => (index % 2 === 1 ? { text: nameOf(part), isHidden: true } : { text: part, isHidden: false }))
    .filter((piece) => piece.text !== '');

/** The whole text, with each hidden character named. */
export const visible = (text: string): string =>
  piecesOf(text)
    .map((piece) => piece.text)
    .join('');
