import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { ROOTS } from '../../core/roots.ts';
import type { Home } from '../../core/settings/settings.ts';
import { PROVIDERS, type Provider } from '../../core/snapshot.ts';
import { attempt } from '../../system/files.ts';
import { claudeFiles } from './claude/files.ts';
import { codexFiles } from './codex/files.ts';
import type { ProviderFiles, SourceSpec } from './provider.ts';

export const PROVIDER_FILES: Record<Provider, ProviderFiles> = { claude: claudeFiles, codex: codexFiles };

const expandHome = (path: string): string => resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));

/** The folder that the provider's CLI would use in that environment. */
export function rootOf(provider: Provider, env: NodeJS.ProcessEnv = process.env): string {
  const { rootVariable, defaultRoot } = ROOTS[provider];
  return expandHome(env[rootVariable] || join(homedir(), defaultRoot));
}

/** Each provider's own folder and those that the user added. A folder named twice, or through a link, counts once. */
export function localSources(homes: Home[]): SourceSpec[] {
  const sources = new Map<string, SourceSpec>();
  const own = PROVIDERS.map((provider) => ({ provider, path: rootOf(provider), label: '' }));
  for (const { provider, path, label } of [...own, ...homes]) {
    const root = expandHome(path);
    const real = `${provider} ${attempt(() => realpathSync(root)) ?? root}`;
    const known = sources.get(real);
    sources.set(real, { provider, root: known?.root ?? root, account: label || (known?.account ?? null), host: null });
  }
  return [...sources.values()];
}
