import { setTimeout as delay } from 'node:timers/promises';
import { distributionsIn } from '../../../core/remote/wsl.ts';
import { MINUTE, SECOND } from '../../../core/time.ts';
import { outputOf } from '../../../system/run.ts';
import type { Hub } from '../../hub.ts';
import { Distribution } from './distribution.ts';

const REGISTRY_KEY = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Lxss';
const REST_WITHOUT_WSL = 10 * MINUTE;
const REST_WITHOUT_FILES = 15 * SECOND;

/** `wsl.exe` fails when none runs. Without `WSL_UTF8`, every release of it writes UTF-16. */
async function runningDistributions(): Promise<string[]> {
  const output = await outputOf('wsl.exe', ['--list', '--quiet', '--running'], {
    env: { WSL_UTF8: undefined },
    encoding: 'utf16le',
  });
  return output ? distributionsIn(output) : [];
}

/**
 * Touching a stopped distribution starts it, so nothing here has a timer of its own:
 * each look at one comes straight after a listing that showed it running.
 */
export async function runRounds(hub: Hub, share: string, signal: AbortSignal): Promise<void> {
  const rest = (time: number): Promise<unknown> => delay(time, null, { signal }).catch(() => {});
  const known = new Map<string, Distribution>();
  signal.addEventListener('abort', () => {
    for (const distribution of known.values()) distribution.close();
  });
  // Where WSL was never set up, `wsl.exe` offers to install it.
  while (!signal.aborted && (await outputOf('reg.exe', ['query', REGISTRY_KEY])) === null) await rest(REST_WITHOUT_WSL);
  while (!signal.aborted) {
    const running = await runningDistributions();
    if (signal.aborted) return;
    for (const name of running) if (!known.has(name)) known.set(name, new Distribution(name, share, hub));
    const rests = [...known].map(([name, distribution]) =>
      running.includes(name) ? distribution.visit() : distribution.noteStopped(),
    );
    await rest(Math.min(REST_WITHOUT_FILES, ...rests));
  }
}
