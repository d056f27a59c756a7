import type { Session } from '../../core/snapshot.ts';
import { projectOf } from '../../core/snapshot.ts';
import { messageOf, plainLine } from '../../core/text.ts';
import type { AppWindow, Desktop } from '../../system/desktop/desktop.ts';
import { type Editor, editorAround } from '../../system/desktop/editors.ts';
import { macos } from '../../system/desktop/macos.ts';
import { windows } from '../../system/desktop/windows.ts';
import { x11 } from '../../system/desktop/x11.ts';
import { type Machine, thisMachine } from '../../system/terminals/machine.ts';
import { chainAt, type ProcessChain } from '../../system/terminals/process-chain.ts';
import { terminalAround } from '../../system/terminals/terminals.ts';
import { providerOf } from '../providers/index.ts';
import { chainsOf } from './terminals-of.ts';

/** An alert waits for the answer. */
const FRONT_TIME_LIMIT = 250;
/** A multiplexer can be attached to itself. */
const MOST_NESTED = 4;

interface Jump {
  reached: 'tab' | 'window' | 'app' | 'nothing';
  message: string;
}

const desktopOf = ({ platform }: Machine): Desktop =>
  platform === 'darwin' ? macos : platform === 'win32' ? windows : x11;

const windowOf = (chain: ProcessChain, session: Session, machine: Machine): Promise<AppWindow> =>
  desktopOf(machine).windowOf(chain, [session.title, projectOf(session)].filter(Boolean), machine);

const quoted = ({ title }: Session): string => `“${plainLine(title, 60)}”`;
const lookFor = (session: Session): string => `Look for ${quoted(session)}.`;
const nothing = (message: string): Jump => ({ reached: 'nothing', message });
const arrived = (session: Session): Jump => ({ reached: 'tab', message: `Jumped to ${quoted(session)}.` });

async function raise(chain: ProcessChain, session: Session, machine: Machine): Promise<Jump> {
  const window = await windowOf(chain, session, machine);
  await window.raise();
  return { reached: window.extent, message: `Brought its ${window.extent} forward. ${lookFor(session)}` };
}

async function toEditor(editor: Editor, folder: string, session: Session, machine: Machine): Promise<Jump> {
  const desktop = desktopOf(machine);
  await desktop.showFolder(editor, folder, machine);
  const link =
    session.surface === 'editor' && providerOf(session.provider).jump?.panelLink?.(editor.scheme, session.id);
  if (!link) return { reached: 'window', message: `Brought ${editor.name} forward. ${lookFor(session)}` };
  await desktop.openLink(link, machine);
  return arrived(session);
}

async function toChain(chain: ProcessChain, session: Session, machine: Machine, depth = 0): Promise<Jump> {
  const terminal = depth < MOST_NESTED ? terminalAround(chain, session.cwd, machine) : null;
  if (!terminal) {
    const editor = editorAround(chain);
    // Anything but a full path could be read as an option.
    const folder = /^([\\/]|[a-z]:)/i.test(session.cwd ?? '') ? session.cwd : null;
    return editor && folder ? toEditor(editor, folder, session, machine) : raise(chain, session, machine);
  }
  const outside = await terminal
    .findTab()
    .then((tab) => tab.select())
    .catch((error: unknown) => new Error(`Could not select its tab in ${terminal.name}: ${messageOf(error)}`));
  if (outside instanceof Error) {
    const jump = await raise(chain, session, machine).catch(() => null);
    return jump ? { ...jump, message: `${outside.message}. ${lookFor(session)}` } : nothing(outside.message);
  }
  if (outside === 'nothing') return arrived(session);
  if (outside === 'window') return raise(chain, session, machine).then(() => arrived(session));
  const client = await chainAt(outside.client, machine);
  const jump = client && (await toChain(client, session, machine, depth + 1).catch(() => null));
  if (jump && jump.reached !== 'nothing') return jump;
  return { reached: 'app', message: `Selected its pane in ${terminal.name}, but could not bring that window forward.` };
}

/** Goes no further than what all of the candidates share. */
async function toTie(chains: ProcessChain[], session: Session, machine: Machine): Promise<Jump> {
  const terminals = `${chains.length} ${providerOf(session.provider).name} terminals`;
  const message = `It is in one of ${terminals} that cannot be told apart. ${lookFor(session)}`;
  const [first, ...others] = await Promise.all(
    chains.map((chain) =>
      desktopOf(machine)
        .windowOf(chain, [], machine)
        .catch(() => null),
    ),
  );
  if (!first || others.some((other) => other?.id !== first.id)) return nothing(message);
  await first.raise();
  return { reached: first.extent, message };
}

async function toDesktopApp(session: Session, machine: Machine): Promise<Jump | null> {
  const app = providerOf(session.provider).jump?.desktopApp;
  if (!app) return null;
  const { name, bundleId, link } = app;
  const { openLink, openApp } = desktopOf(machine);
  if (link) return openLink(link(session.id), machine).then(() => arrived(session));
  if (!openApp) return null;
  await openApp(bundleId, machine);
  return { reached: 'app', message: `Brought ${name} forward. ${lookFor(session)}` };
}

async function travel(session: Session, machine: Machine): Promise<Jump> {
  if (session.host !== null) return nothing(`It runs on ${plainLine(session.host)}. ${lookFor(session)}`);
  const inApp = session.surface === 'desktop' && (await toDesktopApp(session, machine));
  if (inApp) return inApp;
  if (session.open === false) return nothing('That session is closed.');
  const chains = await chainsOf(session, machine);
  const [chain, rival] = chains;
  if (!chain) return nothing('No terminal was found that shows this session.');
  return rival ? toTie(chains, session, machine) : toChain(chain, session, machine);
}

/** Brings the session to the front, as exactly as its terminal allows, and says how far it got. Never rejects. */
export const jumpTo = (session: Session, machine: Machine = thisMachine()): Promise<Jump> =>
  travel(session, machine).catch((error: unknown) => nothing(`Could not reach it: ${messageOf(error)}.`));

async function isShown(chain: ProcessChain, session: Session, machine: Machine, depth = 0): Promise<boolean> {
  const terminal = depth < MOST_NESTED ? terminalAround(chain, session.cwd, machine) : null;
  const outside = terminal?.isDirect ? await (await terminal.findTab()).selected() : null;
  if (outside === null || outside === 'nothing') return outside !== null;
  // A title is a fair hint for a jump, but no ground for holding back an alert.
  if (outside === 'window') return (await desktopOf(machine).windowOf(chain, [], machine)).isInFront();
  const client = await chainAt(outside.client, machine);
  return client !== null && isShown(client, session, machine, depth + 1);
}

/** True only when the session's own tab is known, within a moment, to have the user's focus. Asks for no permission. */
export async function isInFront(session: Session, given?: Machine): Promise<boolean> {
  const signal = AbortSignal.timeout(FRONT_TIME_LIMIT);
  const machine = given ?? thisMachine(signal);
  // No terminal on Windows names its selected tab, and reading the process table there is slow.
  if (machine.platform === 'win32' || session.surface !== 'terminal') return false;
  const answer = chainsOf(session, machine).then(
    ([chain, rival]) => chain !== undefined && !rival && isShown(chain, session, machine),
  );
  const lateness = new Promise<boolean>((resolve) => signal.addEventListener('abort', () => resolve(false)));
  return Promise.race([answer.catch(() => false), lateness]);
}
