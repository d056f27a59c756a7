import type { PluginStatus } from '../../core/answers/plugin-status.ts';
import { causeOf, failure, foreign } from '../../core/messages/message.ts';
import type { Source } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { pluginStatuses, setPlugin } from '../../engine/answers/plugins.ts';
import { leaderPid } from '../../engine/leader.ts';
import { localSources } from '../../engine/providers/sources.ts';
import { loadSettings } from '../../engine/settings/settings-file.ts';
import { fullPath, statOf } from '../../system/files.ts';
import { printJson } from '../views/json-output.ts';
import { words } from '../words.ts';

export type PluginAction = 'install' | 'remove' | 'status';

/** The sources that can have a plugin: all of them, or the one with that label or folder. */
async function sourcesNamed(account: string | undefined): Promise<Source[]> {
  const all = localSources((await loadSettings()).settings.homes);
  const statuses = await pluginStatuses(all);
  const sources = all.filter(({ id }) => statuses.some(({ source }) => source === id));
  if (account === undefined) return sources;
  const named = sources.filter(
    (each) => each.account?.toLowerCase() === account.toLowerCase() || each.root === fullPath(account),
  );
  const known = sources.map((each) => each.account ?? each.root).join(', ');
  if (named.length === 0)
    throw failure(foreign(`No account has the label or folder "${account}". There are: ${known}`));
  return named;
}

const lineOf = ({ provider, account, installed, path }: PluginStatus): string =>
  plainLine(
    `${words.providerName(provider)}${account ? ` (${account})` : ''}: ${installed ? 'installed' : 'not installed'}, ${path}`,
    2000,
  );

export async function pluginAction(action: PluginAction, account: string | undefined, json: boolean): Promise<void> {
  const named = await sourcesNamed(account);
  // The usual folder is listed even for someone who keeps every account elsewhere.
  const used = named.filter(({ root }) => statOf(root));
  const sources = used.length > 0 ? used : named;
  const wasInstalled = (await pluginStatuses(sources)).some(({ installed }) => installed);
  for (const source of action === 'status' ? [] : sources) {
    await setPlugin(source, action === 'install').catch((error: unknown) => {
      console.error(`agent-island: ${plainLine(words.say(causeOf(error)), 2000)}`);
      process.exitCode = 1;
    });
  }
  const plugins = await pluginStatuses(sources);
  if (json) return printJson({ plugins });
  for (const status of plugins) console.log(lineOf(status));
  if (action === 'remove' && wasInstalled)
    console.log('A session that is open reports it as missing, until you type /reload-plugins there.');
  if (!plugins.some(({ installed }) => installed)) return;
  if (action === 'install') console.log('New sessions load it. In one that is already open, type /reload-plugins.');
  if (leaderPid() === null)
    console.log('It takes answers only while the app or `agent-island daemon` runs, and neither does now.');
}
