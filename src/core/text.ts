// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal escapes are what it removes
const ESCAPE_SEQUENCES = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g;
const SPACE_OR_CONTROL = /[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu;

/** Foreign text as one bounded line that cannot steer a terminal or reorder the text around it. */
export function plainLine(text: string, limit = 200): string {
  const line = text
    .slice(0, limit * 8)
    .replace(ESCAPE_SEQUENCES, '')
    .replace(SPACE_OR_CONTROL, ' ')
    .trim();
  if (text.length <= limit) return line;
  const characters = [...line];
  // Joining also copies, so that a short line never keeps a huge one in memory.
  return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : characters.join('');
}

/** The last part of a path from any system. */
export const folderName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** Paths of Windows, of macOS, and of a Windows disk under WSL. */
const IGNORES_CASE = /^([a-z]:|[\\/]{2}|\\|\/(Users|Volumes|private|mnt\/[a-z])\/)/i;

/** Whether a path from any system is that folder or lies in it. */
export function isWithin(path: string, folder: string): boolean {
  const comparable = (text: string): string => {
    const tidy = `${text}/`.replace(/[\\/]+/g, '/').normalize();
    return IGNORES_CASE.test(path) ? tidy.toLowerCase() : tidy;
  };
  return comparable(path).startsWith(comparable(folder));
}

export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
