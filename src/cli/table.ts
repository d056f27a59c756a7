import { styleText } from 'node:util';
import cliTruncate from 'cli-truncate';
import stringWidth from 'string-width';

export type Style = Parameters<typeof styleText>[0];

export const hasColour = (): boolean =>
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

export const paint = (style: Style | undefined, text: string): string =>
  style && text && hasColour() ? styleText(style, text, { validateStream: false }) : text;

export interface Cell {
  text: string;
  style?: Style;
}

/** Cuts to the terminal's width. A pipe gets everything. */
export const fit = (line: string): string =>
  process.stdout.columns ? cliTruncate(line, process.stdout.columns) : line;

/** Aligns cells in any script. `limits` caps each column's width; empty columns are left out. */
export function table(rows: Cell[][], limits: number[] = []): string[] {
  const cut = rows.map((row) =>
    row.map((cell, column) => ({ ...cell, text: cliTruncate(cell.text, limits[column] ?? 1000) })),
  );
  const widths = (cut[0] ?? []).map((_, column) => Math.max(...cut.map((row) => stringWidth(row[column]?.text ?? ''))));
  return cut.map((row) =>
    row
      .flatMap(({ text, style }, column) =>
        widths[column] ? paint(style, text) + ' '.repeat(widths[column] - stringWidth(text)) : [],
      )
      .join('  ')
      .trimEnd(),
  );
}
