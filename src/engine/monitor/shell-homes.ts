import { isAbsolute } from 'node:path';
import { SECOND } from '../../core/time.ts';
import { shellVariables } from '../../system/shell/shell-variables.ts';
import type { Hub } from '../hub.ts';
import { PROVIDERS } from '../providers/index.ts';
import { rootOf } from '../providers/sources.ts';

/** The launch has the machine to itself first. At login a shell can miss the first asking, so there is a second. */
const ASK_AFTER = [SECOND, 30 * SECOND];

/** Follows a provider's folder that is named only in the login shell. */
export default function followShellHomes(hub: Hub): () => void {
  if (!process.versions.electron) return () => {};
  let timers: NodeJS.Timeout[] = [];
  const stop = (): void => {
    for (const timer of timers) clearTimeout(timer);
    timers = [];
  };
  const ask = async (): Promise<void> => {
    const env = await shellVariables();
    if (timers.length === 0 || Object.keys(env).length === 0) return;
    stop();
    const named = PROVIDERS.filter((provider) => {
      const folder = env[provider.rootVariable] ?? '';
      return (isAbsolute(folder) || folder.startsWith('~/')) && rootOf(provider, env) !== rootOf(provider);
    });
    if (named.length > 0)
      hub.setOtherHomes(named.map((provider) => ({ provider: provider.id, path: rootOf(provider, env), label: '' })));
  };
  timers = ASK_AFTER.map((wait) => setTimeout(ask, wait));
  return stop;
}
