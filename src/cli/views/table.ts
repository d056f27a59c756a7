import measure from 'fast-string-truncated-width';
import { paint, type Style } from './paint.ts';

export interface Cell {
  text: string;
  style?: Style;
}

const widthOf = (text: string): number => measure(text).width;

function truncate(text: string, limit: number): string {
  const { truncated, index } = measure(text, { limit, ellipsis: '…' });
  if (!truncated) return text;
  // The cut may have taken the end of a style with it.
  return `${text.slice(0, index)}…${text.includes('\x1b') ? '\x1b[0m' : ''}`;
}

/** Cuts to the terminal's width. A pipe gets everything. */
export const fit = (line: string): string => (process.stdout.columns ? truncate(line, process.stdout.columns) : line);

/** Aligns cells in any script. `limits` caps each column's width; empty columns are left out. */
export function table(rows: Cell[][], limits: number[] = []): string[] {
  const cut = rows.map((row) =>
    row.map((cell, column) => ({ ...cell, text: truncate(cell.text, limits[column] ?? 1000) })),
  );
  const widths = (cut[0] ?? []).map((_, column) => Math.max(...cut.map((row) => widthOf(row[column]?.text ?? ''))));
  return cut.map((row) =>
    row
      .flatMap(({ text, style }, column) =>
        widths[column] ? paint(style, text) + ' '.repeat(widths[column] - widthOf(text)) : [],
      )
      .join('  ')
      .trimEnd(),
  );
}
