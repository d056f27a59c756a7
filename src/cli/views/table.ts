import { paint, type Style } from './paint.ts';
import { truncate, widthOf } from './width.ts';

export interface Cell {
  text: string;
  style?: Style;
}

/** Cells of plain text side by side, cut to that many columns. */
export function lineOf(cells: Cell[], columns: number): string {
  let [line, room] = ['', columns];
  for (const { text, style } of cells) {
    const shown = truncate(text, room);
    line += paint(style, shown);
    if (shown !== text) break;
    room -= widthOf(text);
  }
  return line.trimEnd();
}

/** Plain text in exactly that many columns. */
export function padded(text: string, width: number): string {
  const shown = truncate(text, width);
  return shown + ' '.repeat(width - widthOf(shown));
}

/** Aligns cells in any script. `limits` caps the width of columns that hold plain text; empty columns are left out. */
export function table(rows: Cell[][], limits: number[] = []): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.min(limits[column] ?? Infinity, Math.max(...rows.map((row) => widthOf(row[column]?.text ?? '')))),
  );
  return rows.map((row) =>
    row
      .flatMap(({ text, style }, column) => {
        const width = widths[column] ?? 0;
        const shown = truncate(text, width);
        return width > 0 ? paint(style, shown) + ' '.repeat(width - widthOf(shown)) : [];
      })
      .join('  ')
      .trimEnd(),
  );
}
