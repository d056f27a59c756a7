import { unicodeEscape } from '../../core/text.ts';

/** JSON leaves these as they are, and a terminal would obey them. */
const RAW_CONTROLS = /[\u007f-\u009f\u2028\u2029]/g;

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value).replace(RAW_CONTROLS, unicodeEscape)}\n`);
}
