/** The arguments that make `powershell.exe` run a script. Encoded, no character of it can be mangled on the way. */
export const powershellArguments = (script: string): string[] => [
  '-NoProfile',
  '-NonInteractive',
  '-EncodedCommand',
  Buffer.from(script, 'utf16le').toString('base64'),
];
