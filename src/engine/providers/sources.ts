import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Home } from '../../core/settings/settings.ts';
import { type Source, sourceAt } from '../../core/snapshot.ts';
import { fullPath, orNull } from '../../system/files.ts';
import { findProvider, PROVIDERS } from './index.ts';
import type { Env, Provider } from './provider.ts';

/** The folder that the provider's CLI would use in that environment. */
export const rootOf = (provider: Provider, env: Env = process.env): string => fullPath(provider.rootIn(env, homedir()));

/** Each provider's own folder and those that the user added. A folder named twice, or through a link, counts once. */
export function localSources(homes: Home[]): Source[] {
  const sources = new Map<string, Source>();
  const own = PROVIDERS.map((provider) => ({ provider: provider.id, path: rootOf(provider), label: '' }));
  const added = homes.filter(({ provider }) => findProvider(provider));
  for (const { provider, path, label } of [...own, ...added]) {
    const root = fullPath(path);
    const real = `${provider} ${(added.length > 0 && orNull(() => realpathSync(root))) || root}`;
    const known = sources.get(real);
    sources.set(real, sourceAt(provider, known?.root ?? root, label || (known?.account ?? null)));
  }
  return added.length > 0 ? withSharing([...sources.values()]) : [...sources.values()];
}

function withSharing(sources: Source[]): Source[] {
  const folders = sources.map(({ provider, root }) => {
    const folder = findProvider(provider)?.sessionFolder;
    return folder ? orNull(() => realpathSync(join(root, folder))) : null;
  });
  return sources.map((source, own) => {
    const sharers = sources.filter((_, other) => folders[other] !== null && folders[other] === folders[own]);
    return sharers.length > 1 ? { ...source, sharedBy: sharers.map(({ root }) => root) } : source;
  });
}
