import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { clipboard, shell } from 'electron';
import type { Session } from '../../core/snapshot.ts';
import type { Hub } from '../../engine/hub.ts';
import { canCopyResume } from '../../ui/row-actions.ts';
import type { Handlers } from './perform.ts';

export function sessionOf(hub: Hub, uid: string): Session {
  const session = hub.snapshot.sessions.find((each) => each.uid === uid);
  if (!session) throw new Error('That session is no longer listed.');
  return session;
}

async function copyResumeCommand(hub: Hub, session: Session): Promise<string> {
  const source = hub.snapshot.sources.find((each) => each.id === session.source);
  if (!source || !canCopyResume(session)) throw new Error('It may still be open, and a resume would fork it.');
  const { resumeCommandText } = await import('../../core/auto-resume/resume-command.ts');
  await clipboard.writeText(resumeCommandText(session, source));
  return 'Copied the resume command.';
}

async function openFolder({ cwd, host }: Session): Promise<void> {
  const found = cwd !== null && host === null && (await stat(cwd).catch(() => null))?.isDirectory();
  if (!found) throw new Error('That folder is not on this computer.');
  // The path comes from a transcript, and macOS would run a folder that is a bundle.
  if (process.platform === 'darwin' && extname(cwd)) return shell.showItemInFolder(cwd);
  const failure = await shell.openPath(cwd);
  if (failure) throw new Error(failure);
}

export const sessionHandlers = {
  jump: async ({ uid }, { hub, popover, delivery }) => {
    const session = sessionOf(hub, uid);
    const { jumpTo } = await import('../../engine/jump/jump.ts');
    const { reached, message } = await jumpTo(session);
    const copies = reached === 'nothing' && canCopyResume(session);
    const said = copies ? `${message} ${await copyResumeCommand(hub, session)}` : message;
    if (reached !== 'nothing' || copies) await hub.markSeen(session);
    if (reached !== 'nothing') popover.hide();
    if (reached === 'tab') return null;
    if (!popover.isOpen) delivery.tell({ title: 'Agent Island', body: said }, null);
    return said;
  },
  dismiss: ({ uid }, { hub }) => hub.markSeen(sessionOf(hub, uid)),
  'open-folder': ({ uid }, { hub }) => openFolder(sessionOf(hub, uid)),
  'copy-resume-command': ({ uid }, { hub }) => copyResumeCommand(hub, sessionOf(hub, uid)),
} satisfies Partial<Handlers>;
