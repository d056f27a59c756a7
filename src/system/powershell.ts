import { type RunOptions, run } from './run.ts';

/** The arguments that make `powershell.exe` run a script. Encoded, no character of it can be mangled on the way. */
export const powershellArguments = (script: string): string[] => [
  '-NoProfile',
  '-NonInteractive',
  '-EncodedCommand',
  Buffer.from(script, 'utf16le').toString('base64'),
];

/** Runs a script of one line, which gets any foreign text through `env`. Plain text alarms no virus scanner. */
export const runPowerShell = (script: string, { env, ...options }: RunOptions = {}): Promise<string> =>
  run('powershell', ['-NoProfile', '-NonInteractive', '-Command', script], {
    ...options,
    // Started from PowerShell 7, it would try to load that one's modules.
    env: { ...env, PSModulePath: undefined },
  });
