import { homedir } from 'node:os';
import { hasProperty, setProperty } from 'dot-prop';
import { type BrowserWindow, dialog, type OpenDialogOptions } from 'electron';
import { failure } from '../../core/messages/message.ts';
import { HOUR, iso } from '../../core/time.ts';
import { providersWithSessionsIn } from '../../engine/providers/owner-of-folder.ts';
import { pushWordsOf } from '../../ui/alerts/push-words.ts';
import { words } from '../words.ts';
import type { Handlers } from './perform.ts';

async function chooseFolder(title: string, parent: BrowserWindow | null): Promise<string | undefined> {
  const options: OpenDialogOptions = {
    title,
    message: title,
    defaultPath: homedir(),
    properties: ['openDirectory', 'showHiddenFiles'],
  };
  return (await (parent ? dialog.showOpenDialog(parent, options) : dialog.showOpenDialog(options))).filePaths[0];
}

export const settingsHandlers = {
  set: ({ key, value }, { hub }) =>
    hub.changeSettings((draft) => {
      if (!hasProperty(draft, key)) throw failure({ code: 'unknown-key', key });
      setProperty(draft, key, value);
    }, key),
  'pause-alerts': ({ paused }, { hub }) =>
    hub.changeSettings((draft) => {
      draft.alerts.pausedUntil = paused ? iso(Date.now() + HOUR) : null;
    }),
  'add-home': async ({ provider }, { hub }, sender) => {
    const path = await chooseFolder(words().settings.folders.choose(words().providerName(provider)), sender);
    if (path === undefined) return;
    const [owner, ...others] = await providersWithSessionsIn(path);
    if (owner && ![owner, ...others].includes(provider))
      throw failure({ code: 'folder-of-another-agent', provider: owner });
    if (hub.snapshot.sources.some((source) => source.root === path && source.host === null)) {
      throw failure({ code: 'folder-watched-already' });
    }
    await hub.changeSettings((draft) => void draft.homes.push({ provider, path, label: '' }));
  },
  'install-command': async () =>
    words().say(await (await import('../../system/install/install-command.ts')).installCommand()),
  'mute-folder': async (_intent, { hub }, sender) => {
    const path = await chooseFolder(words().settings.alerts.chooseFolder, sender);
    if (path === undefined || hub.settings.alerts.mutedFolders.includes(path)) return;
    await hub.changeSettings((draft) => void draft.alerts.mutedFolders.push(path));
  },
  reconnect: (_intent, { hub }) => hub.refresh(),
  'test-push': async (_intent, { hub }) =>
    (await import('../../engine/alerts/send-push.ts')).sendTestPush(hub.settings.push, pushWordsOf(words()).test),
} satisfies Partial<Handlers>;
