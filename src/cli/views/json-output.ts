import { unicodeEscape } from '../../core/text.ts';

/** JSON leaves these as they are, and a terminal would obey them. */
const RAW_CONTROLS = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export const jsonText = (value: unknown): string => JSON.stringify(value).replace(RAW_CONTROLS, unicodeEscape);

export function printJson(value: unknown): void {
  process.stdout.write(`${jsonText(value)}\n`);
}
