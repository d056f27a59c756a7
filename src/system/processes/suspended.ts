import { readFileSync } from 'node:fs';
import { orNull } from '../files.ts';
import { outputOf } from '../run.ts';

/** Stopped by a signal, as Ctrl-Z sends. Windows has no such thing. */
export async function isSuspended(pid: number): Promise<boolean> {
  if (process.platform === 'linux')
    return /^State:\s+T/m.test(orNull(() => readFileSync(`/proc/${pid}/status`, 'utf8')) ?? '');
  if (process.platform === 'win32') return false;
  return (await outputOf('ps', ['-o', 'stat=', '-p', String(pid)]))?.trimStart().startsWith('T') ?? false;
}
