/**
 * A terminal's own yellow and cyan fade on a light background, and its blue on a dark one. These mid-tones read on both.
 */
export const COLOURS = { red: 196, yellow: 166, green: 64, cyan: 32 };

export type Colour = keyof typeof COLOURS;
export type Style = Colour | 'bold' | 'dim' | 'inverse';

const EFFECTS: Partial<Record<Style, [on: number, off: number]>> = { bold: [1, 22], dim: [2, 22], inverse: [7, 27] };

const hasColour = (): boolean => process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

export function paint(style: Style | undefined, text: string): string {
  if (!style || !text || !hasColour()) return text;
  const [on, off] = EFFECTS[style] ?? [`38;5;${COLOURS[style as Colour]}`, 39];
  return `\x1b[${on}m${text}\x1b[${off}m`;
}
