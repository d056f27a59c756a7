/** JSON leaves these as they are, and a terminal would obey them. */
const RAW_CONTROLS = /[\u007f-\u009f\u2028\u2029]/g;

export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(`${JSON.stringify(value).replace(RAW_CONTROLS, escaped)}\n`);
}
