interface Command {
  program: string;
  args: string[];
  cwd: string | null;
  env: Record<string, string>;
}

const PLAIN_WORD = /^[\w./=-]+$/;
const WINDOWS_PATH = /^([a-z]:[\\/]|\\\\)/i;

export const posixString = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
const forPosix = (word: string): string => (PLAIN_WORD.test(word) ? word : posixString(word));

// PowerShell also ends a string at a typographic single quote.
const powerShellString = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
const forPowerShell = (word: string): string => (PLAIN_WORD.test(word) ? word : powerShellString(word));

/** A command as a person would type it: for PowerShell where its paths are those of Windows, else for a POSIX shell. */
export function commandText({ program, args, cwd, env }: Command): string {
  const variables = Object.entries(env);
  if ([cwd ?? '', ...Object.values(env)].some((path) => WINDOWS_PATH.test(path))) {
    return [
      ...(cwd === null ? [] : [`Set-Location -LiteralPath ${powerShellString(cwd)} -ErrorAction Stop`]),
      ...variables.map(([name, value]) => `$env:${name} = ${powerShellString(value)}`),
      [program, ...args.map(forPowerShell)].join(' '),
    ].join('; ');
  }
  const line = [...variables.map(([name, value]) => `${name}=${forPosix(value)}`), program, ...args.map(forPosix)];
  return `${cwd === null ? '' : `cd ${forPosix(cwd)} && `}${line.join(' ')}`;
}
