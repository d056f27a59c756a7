import { styleText } from 'node:util';

export type Style = Parameters<typeof styleText>[0];

const hasColour = (): boolean => process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

export const paint = (style: Style | undefined, text: string): string =>
  style && text && hasColour() ? styleText(style, text, { validateStream: false }) : text;
