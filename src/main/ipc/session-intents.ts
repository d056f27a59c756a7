import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { clipboard, shell } from 'electron';
import { failure, foreign } from '../../core/messages/message.ts';
import type { Session } from '../../core/snapshot.ts';
import type { Hub } from '../../engine/hub.ts';
import { findProvider } from '../../engine/providers/index.ts';
import { markSeen, markUnseen } from '../../engine/store/seen-file.ts';
import { isClosedHere } from '../../ui/row-actions.ts';
import { words } from '../words.ts';
import type { Handlers } from './perform.ts';

export function sessionOf(hub: Hub, uid: string): Session {
  const session = hub.session(uid);
  if (!session) throw failure({ code: 'session-not-listed' });
  return session;
}

async function copyResumeCommand(hub: Hub, session: Session): Promise<void> {
  const source = hub.snapshot.sources.find((each) => each.id === session.source);
  if (!source || !isClosedHere(session)) throw failure({ code: 'resume-would-fork' });
  const { resumeCommandText } = await import('../../engine/auto-resume/resume-command.ts');
  const text = resumeCommandText(session, source);
  if (text === null) throw failure({ code: 'cannot-reopen' });
  await clipboard.writeText(text);
}

async function changeSeen(hub: Hub, uids: string[], change: typeof markSeen): Promise<void> {
  await change(...uids.flatMap((uid) => hub.session(uid) ?? []));
  await hub.annotate();
}

async function openFolder({ cwd, host }: Session): Promise<void> {
  const found = cwd !== null && host === null && (await stat(cwd).catch(() => null))?.isDirectory();
  if (!found) throw failure({ code: 'folder-not-here' });
  // The path comes from a transcript, and macOS would run a folder that is a bundle.
  if (process.platform === 'darwin' && extname(cwd)) return shell.showItemInFolder(cwd);
  const complaint = await shell.openPath(cwd);
  if (complaint) throw failure(foreign(complaint));
}

export const sessionHandlers = {
  jump: async ({ uid }, { hub, popover, delivery }) => {
    const session = sessionOf(hub, uid);
    const { jumpTo } = await import('../../engine/jump/jump.ts');
    const { reached, message } = await jumpTo(session);
    const copies = reached === 'nothing' && isClosedHere(session) && Boolean(findProvider(session.provider)?.reopen);
    if (copies) await copyResumeCommand(hub, session);
    if (reached !== 'nothing' || copies) await hub.markSeen(session);
    if (reached !== 'nothing') popover.hide();
    if (reached === 'tab') return null;
    const said = words().say(copies ? { code: 'copied-instead-of-jump', cause: message } : message);
    if (!popover.isOpen) delivery.remark(said);
    return said;
  },
  dismiss: ({ uids }, { hub }) => changeSeen(hub, uids, markSeen),
  'undo-dismiss': ({ uids }, { hub }) => changeSeen(hub, uids, markUnseen),
  'open-folder': ({ uid }, { hub }) => openFolder(sessionOf(hub, uid)),
  'copy-resume-command': async ({ uid }, { hub }) => {
    await copyResumeCommand(hub, sessionOf(hub, uid));
    return words().say({ code: 'resume-command-copied' });
  },
} satisfies Partial<Handlers>;
