import { type Facts, isMidTurn } from '../../core/auto-resume/plan.ts';
import type { Standing } from '../../core/auto-resume/resumer.ts';
import { resumerOf } from '../../core/providers/by-id.ts';
import type { Session } from '../../core/snapshot.ts';
import { MINUTE } from '../../core/time.ts';
import { signatureOf, statOf } from '../../system/files.ts';
import { type Cli, findCli, rootVariableOf } from './find-cli.ts';
import { type Keyboard, keyboardOf } from './keyboard.ts';
import type { Sighting } from './lookout.ts';
import { linesNewestFirst } from './transcript-lines.ts';

export interface Inspection extends Facts {
  cli: Cli | null;
  keyboard: Keyboard | null;
}

const standings = new Map<string, { signature: string; standing: Standing }>();

async function standingOf({ uid, provider, transcript }: Session): Promise<Standing> {
  const signature = `${transcript} ${signatureOf(statOf(transcript ?? ''))}`;
  const known = standings.get(uid);
  if (known?.signature === signature) return known.standing;
  const standing = await resumerOf(provider).standing(linesNewestFirst(transcript));
  standings.set(uid, { signature, standing });
  return standing;
}

const keyboards = new Map<string, { pid: number | null; at: number; keyboard: Promise<Keyboard | null> }>();

/** Finding a pane starts programs, and a window asks again at every change. */
function recentKeyboardOf(session: Session): Promise<Keyboard | null> {
  const known = keyboards.get(session.uid);
  if (known?.pid === session.pid && performance.now() - known.at < MINUTE) return known.keyboard;
  const keyboard = keyboardOf(session);
  keyboards.set(session.uid, { pid: session.pid, at: performance.now(), keyboard });
  return keyboard;
}

/** Finds out everything on this machine that bears on resuming a session. */
export async function inspect({ session, source }: Sighting): Promise<Inspection> {
  const [standing, cli, keyboard] = await Promise.all([
    standingOf(session),
    findCli(source),
    recentKeyboardOf(session),
  ]);
  const box = isMidTurn(session) ? undefined : await keyboard?.prompt().catch(() => null);
  return {
    ...{ session, cli, keyboard },
    standing: box?.unchecked ? { ...standing, unchecked: true, blocksEdits: false } : standing,
    hasFolder: statOf(session.cwd ?? '')?.isDirectory() ?? false,
    hasCli: cli !== null,
    argumentsAreSafe: cli?.argumentsAreSafe ?? true,
    hasReadableScreen: keyboard !== null,
    isScreenInTheWay: session.reason === 'limited' && box !== undefined && box?.draft !== '',
    env: rootVariableOf(source),
  };
}
