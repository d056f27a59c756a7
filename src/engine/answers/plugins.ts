import type { PluginStatus } from '../../core/answers/plugin-status.ts';
import { failure } from '../../core/messages/message.ts';
import type { Source } from '../../core/snapshot.ts';
import type { Plugin } from '../providers/answerer.ts';
import { providerOf } from '../providers/index.ts';
import { logLine } from '../store/log-file.ts';

export const pluginOf = async ({ provider, host }: Source): Promise<Plugin | undefined> =>
  host === null ? (await providerOf(provider).answers?.())?.plugin : undefined;

/** One for each of those sources that can have a plugin. */
export async function pluginStatuses(sources: Source[]): Promise<PluginStatus[]> {
  const statuses = sources.map(async (source): Promise<PluginStatus[]> => {
    const plugin = await pluginOf(source);
    const { id, provider, root, account } = source;
    return plugin
      ? [{ source: id, provider, root, account, path: plugin.pathIn(root), installed: plugin.isInstalled(root) }]
      : [];
  });
  return (await Promise.all(statuses)).flat();
}

export async function setPlugin(source: Source | undefined, installed: boolean): Promise<void> {
  const plugin = source && (await pluginOf(source));
  if (!plugin) throw failure({ code: 'plugin-no-source' });
  const before = plugin.isInstalled(source.root);
  await (installed ? plugin.install(source.root) : plugin.remove(source.root));
  if (before !== installed) logLine(`plugin ${installed ? 'installed' : 'removed'}: ${source.id}`);
}
