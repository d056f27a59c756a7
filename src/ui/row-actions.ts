import type { Settings } from '../core/settings/settings.ts';
import { isRequest, projectOf, type Session } from '../core/snapshot.ts';
import type { Words } from './i18n/words.ts';
import type { Intent } from './ipc/intents.ts';

interface RowAction {
  label: string;
  icon: 'folder' | 'copy' | 'close';
  intent: Intent;
}

/** On a session that is or may be open, the resume command would fork the conversation. */
export const canCopyResume = (session: Session): boolean => session.open === false && session.host === null;

export function rowActionsOf(session: Session): RowAction[] {
  const { uid } = session;
  const offers: [offered: boolean, action: RowAction][] = [
    [
      session.cwd !== null && session.host === null,
      { label: 'Open the folder', icon: 'folder', intent: { type: 'open-folder', uid } },
    ],
    [
      canCopyResume(session),
      { label: 'Copy the resume command', icon: 'copy', intent: { type: 'copy-resume-command', uid } },
    ],
    [
      session.needsYou && !isRequest(session.reason),
      { label: 'Dismiss', icon: 'close', intent: { type: 'dismiss', uid } },
    ],
  ];
  return offers.flatMap(([offered, action]) => (offered ? [action] : []));
}

type MuteList = 'mutedSessions' | 'mutedFolders' | 'mutedProviders';

interface MuteChoice {
  label: string;
  muted: boolean;
  toggle: Intent;
}

export function muteChoice({ alerts }: Settings, list: MuteList, entry: string, label: string): MuteChoice {
  const entries: string[] = alerts[list];
  const muted = entries.includes(entry);
  const value = muted ? entries.filter((other) => other !== entry) : [...entries, entry];
  return { label, muted, toggle: { type: 'set', key: `alerts.${list}`, value } };
}

export const muteChoicesOf = (words: Words, session: Session, settings: Settings): MuteChoice[] => [
  muteChoice(settings, 'mutedSessions', session.uid, 'This session'),
  ...(session.cwd === null ? [] : [muteChoice(settings, 'mutedFolders', session.cwd, projectOf(session))]),
  muteChoice(settings, 'mutedProviders', session.provider, words.providerName(session.provider)),
];
