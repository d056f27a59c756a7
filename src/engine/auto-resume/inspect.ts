import { opendir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { type Facts, isMidTurn } from '../../core/auto-resume/plan.ts';
import type { Resumer, SessionSettings } from '../../core/auto-resume/resumer.ts';
import { causeOf } from '../../core/messages/message.ts';
import type { Session } from '../../core/snapshot.ts';
import { MINUTE, SECOND } from '../../core/time.ts';
import { errorCode, signatureOf, statOf } from '../../system/files.ts';
import { providerOf } from '../providers/index.ts';
import { findCliProgram } from './find-cli.ts';
import { type Keyboard, keyboardOf } from './keyboard.ts';
import { resumerOf } from './resumers.ts';
import type { Found } from './session-finder.ts';

/** macOS holds a read for as long as its dialog goes unanswered. */
const DIALOG_PATIENCE = 20 * SECOND;

export interface Inspection extends Facts, Found {
  keyboard: Keyboard | null;
}

const knownSettings = new Map<string, { signature: string; settings: SessionSettings }>();

export async function settingsOf({ session, source }: Found): Promise<SessionSettings> {
  const { uid, key, transcript } = session;
  const signature = `${key} ${transcript} ${signatureOf(statOf(transcript ?? ''))}`;
  const known = knownSettings.get(uid);
  if (known?.signature === signature) return known.settings;
  const settings = await (await resumerOf(session.provider)).settingsOf(session, source);
  knownSettings.set(uid, { signature, settings });
  return settings;
}

const folderReads = new Map<string, Promise<Facts['folder']>>();

/** Opening it, unlike a look from outside, makes macOS ask for its permission now, while the user is there. */
function folderOf({ cwd }: Session): Promise<Facts['folder']> {
  const path = cwd ?? '';
  // A read that waits for the dialog takes up one of Node's few file threads, so there is never a second.
  const read =
    folderReads.get(path) ??
    opendir(path)
      .then((folder) => folder.close())
      .then(
        (): Facts['folder'] => 'found',
        (error): Facts['folder'] => (['EPERM', 'EACCES'].includes(errorCode(error) ?? '') ? 'refused' : 'missing'),
      )
      .finally(() => folderReads.delete(path));
  folderReads.set(path, read);
  return Promise.race([read, delay(DIALOG_PATIENCE, 'refused' as const, { ref: false })]);
}

interface KnownPane {
  pid: number | null;
  at: number;
  keyboard: Promise<Keyboard | null>;
  hasBeenRead: boolean;
}

const panes = new Map<string, KnownPane>();

/** Finding a pane starts programs, and a window asks again at every change. */
function recentPaneOf(session: Session, resumer: Resumer): KnownPane {
  const known = panes.get(session.uid);
  if (known?.pid === session.pid && performance.now() - known.at < MINUTE) return known;
  const pane = {
    pid: session.pid,
    at: performance.now(),
    keyboard: keyboardOf(session, resumer).catch(() => null),
    hasBeenRead: false,
  };
  panes.set(session.uid, pane);
  return pane;
}

async function screenOf(
  session: Session,
  resumer: Resumer,
): Promise<Pick<Inspection, 'keyboard' | 'screen'> & { withoutApprovals?: boolean }> {
  const pane = recentPaneOf(session, resumer);
  const keyboard = await pane.keyboard;
  if (!keyboard) return { keyboard, screen: 'none' };
  // Even a busy screen is read once, since that is when macOS asks for its permission.
  if (pane.hasBeenRead && isMidTurn(session)) return { keyboard, screen: 'ready' };
  try {
    const shown = await keyboard.read();
    pane.hasBeenRead = true;
    const isStopped = session.reason === 'limited' || session.reason === 'error';
    if (shown === 'limit-menu')
      return { keyboard, screen: session.reason === 'limited' && session.dialogOpen ? shown : 'in-the-way' };
    return {
      keyboard,
      screen: isStopped && shown?.draft !== '' ? 'in-the-way' : 'ready',
      withoutApprovals: shown?.withoutApprovals,
    };
  } catch (error) {
    // macOS answers with a refusal, or with nothing while its dialog waits.
    const isRefused = ['automation-refused', 'program-silent'].includes(causeOf(error).code);
    return { keyboard, screen: isRefused ? 'refused' : 'none' };
  }
}

/** Finds out everything on this machine that bears on resuming a session. */
export async function inspect({ session, source }: Found): Promise<Inspection> {
  const provider = providerOf(session.provider);
  const resumer = await resumerOf(session.provider);
  const [cli, folder, { keyboard, screen, withoutApprovals }, settings] = await Promise.all([
    findCliProgram(source),
    folderOf(session),
    screenOf(session, resumer),
    settingsOf({ session, source }),
  ]);
  return {
    ...{ session, source, resumer, folder, keyboard, screen, program: provider.program },
    settings: withoutApprovals ? { ...settings, withoutApprovals, blocksEdits: false } : settings,
    hasCli: cli !== null,
    argumentsAreSafe: cli?.argumentsAreSafe ?? true,
    canWake: session.open === true && resumer.plugin?.canWake(session, source) === true,
    env: provider.envFor(source.root, homedir()),
  };
}
