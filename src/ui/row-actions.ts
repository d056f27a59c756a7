import type { Settings } from '../core/settings/settings.ts';
import { type ProviderInfo, projectOf, type Session } from '../core/snapshot.ts';
import { isWithin } from '../core/text.ts';
import type { Words } from './i18n/words.ts';
import type { Intent } from './ipc/intents.ts';

interface RowAction {
  label: string;
  icon: 'folder' | 'copy';
  intent: Intent;
}

/** On a session that is or may be open, the resume command would fork the conversation. */
export const isClosedHere = (session: Session): boolean => session.open === false && session.host === null;

export function rowActionsOf({ app: { row } }: Words, session: Session, provider?: ProviderInfo): RowAction[] {
  const { uid, cwd, host } = session;
  const actions: RowAction[] = [];
  if (cwd !== null && host === null)
    actions.push({ label: row.openFolder, icon: 'folder', intent: { type: 'open-folder', uid } });
  if (provider?.canReopen && isClosedHere(session))
    actions.push({ label: row.copyResume, icon: 'copy', intent: { type: 'copy-resume-command', uid } });
  return actions;
}

type MuteList = 'mutedSessions' | 'mutedFolders' | 'mutedProviders';

interface MuteChoice {
  label: string;
  /** The entry of its list. */
  entry: string;
  muted: boolean;
  toggle: Intent;
}

export function muteChoice({ alerts }: Settings, list: MuteList, entry: string, label: string): MuteChoice {
  const entries: string[] = alerts[list];
  const muted = entries.includes(entry);
  const value = muted ? entries.filter((other) => other !== entry) : [...entries, entry];
  return { label, entry, muted, toggle: { type: 'set', key: `alerts.${list}`, value } };
}

/** Among them is every muted folder that the session lies in, so that each can be undone from its row. */
export function muteChoicesOf(words: Words, { uid, cwd, provider }: Session, settings: Settings): MuteChoice[] {
  const around = cwd === null ? [] : settings.alerts.mutedFolders.filter((folder) => isWithin(cwd, folder));
  const folders = cwd === null || around.some((folder) => isWithin(folder, cwd)) ? around : [cwd, ...around];
  return [
    muteChoice(settings, 'mutedSessions', uid, words.app.row.thisSession),
    ...folders.map((folder) =>
      muteChoice(
        settings,
        'mutedFolders',
        folder,
        folder === cwd ? words.app.row.thisFolder : projectOf({ cwd: folder }),
      ),
    ),
    muteChoice(settings, 'mutedProviders', provider, words.providerName(provider)),
  ];
}
