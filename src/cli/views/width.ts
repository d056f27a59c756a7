import measure from 'fast-string-truncated-width';
import { plainLine } from '../../core/text.ts';

/** Latin text and our own marks, each one column wide. Most lines hold nothing else, and need no measuring. */
const NARROW = /^[ -~\u00a0-\u00ff…–—‘’“”○●◆◇▲△›│↑↓]*$/;
/** What a terminal draws as one: a flag, or a character with its accents, skin tone and joined parts. */
const CLUSTER = /\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{E0020}-\u{E007F}]|\u200d.?)*/gsu;
const EMOJI_PARTS = /\u200d\p{Extended_Pictographic}|\ufe0f|\u20e3|\p{Emoji_Modifier}|[\u{E0020}-\u{E007F}]/gu;

export const widthOf = (text: string): number => (NARROW.test(text) ? text.length : measure(text).width);

/**
 * Foreign text as one line for a screen that is laid out in columns. A composed emoji keeps only its first picture:
 * tmux and the terminal around it can disagree on the width of the whole, and then draw rows over each other.
 */
export function screenLine(text: string, limit?: number): string {
  const line = plainLine(text, limit);
  return NARROW.test(line) ? line : line.replace(EMOJI_PARTS, '');
}

export const clustersOf = (text: string): string[] => text.match(CLUSTER) ?? [];

/** The library's own place to cut can be a column late, or inside a character, so it only measures. */
function within(clusters: string[], room: number): string[] {
  let width = 0;
  const over = clusters.findIndex((cluster) => {
    width += widthOf(cluster);
    return width > room;
  });
  return over < 0 ? clusters : clusters.slice(0, over);
}

/** Plain text in at most `limit` columns, without its end. */
export function truncate(text: string, limit: number): string {
  if (widthOf(text) <= limit) return text;
  if (limit < 1) return '';
  const kept = NARROW.test(text) ? text.slice(0, limit - 1) : within(clustersOf(text), limit - 1).join('');
  return `${kept.trimEnd()}…`;
}

/** Plain text in at most `limit` columns, without its start. */
export function truncateStart(text: string, limit: number): string {
  if (widthOf(text) <= limit) return text;
  if (limit < 1) return '';
  const kept = within(clustersOf(text).reverse(), limit - 1);
  return `…${kept.reverse().join('').trimStart()}`;
}

/** For names such as those of branches, which differ as often at their end as at their start. */
export function truncateMiddle(text: string, limit: number): string {
  if (widthOf(text) <= limit || limit < 3) return truncate(text, limit);
  const start = within(clustersOf(text), Math.floor(limit / 2)).join('');
  return start + truncateStart(text, limit - widthOf(start));
}

/** Divides columns among parts that want these widths. Short parts stay whole, and long ones are cut alike. */
export function share(wanted: number[], room: number): number[] {
  const given = [...wanted];
  let left = Math.max(0, room);
  const shortestFirst = [...wanted.entries()].sort(([, a], [, b]) => a - b);
  for (const [rank, [index, width]] of shortestFirst.entries()) {
    given[index] = Math.min(width, Math.floor(left / (wanted.length - rank)));
    left -= given[index];
  }
  return given;
}

/** Breaks a line after a space where it can. Joined again, the pieces are the line. */
export function wrap(line: string, room: number, widthOfCluster: (cluster: string) => number = widthOf): string[] {
  const pieces: string[] = [];
  const piece: string[] = [];
  let width = 0;
  for (const cluster of clustersOf(line)) {
    const own = widthOfCluster(cluster);
    while (piece.length > 0 && width + own > room) {
      const done = piece.splice(0, piece.lastIndexOf(' ') + 1 || piece.length);
      pieces.push(done.join(''));
      width -= done.reduce((sum, each) => sum + widthOfCluster(each), 0);
    }
    piece.push(cluster);
    width += own;
  }
  return [...pieces, piece.join('')];
}
