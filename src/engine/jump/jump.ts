import { causeOf, type Message } from '../../core/messages/message.ts';
import { projectOf, type Session } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { type Editor, editorAround } from '../../system/desktop/editors.ts';
import { type Machine, thisMachine } from '../../system/terminals/machine.ts';
import { chainAt, type ProcessChain } from '../../system/terminals/process-chain.ts';
import type { Outside } from '../../system/terminals/terminal.ts';
import { MOST_NESTED, terminalAround } from '../../system/terminals/terminals.ts';
import { providerOf } from '../providers/index.ts';
import { type Candidate, desktopOf, editorsOf, terminalsOf } from './terminals-of.ts';

interface Jump {
  /** A `likely-tab` is a tab that is not known to show this very session. */
  reached: 'tab' | 'likely-tab' | 'window' | 'app' | 'nothing';
  message: Message;
}

const titled = ({ title }: Session): { title: string } => ({ title: plainLine(title, 60) });
const nothing = (message: Message): Jump => ({ reached: 'nothing', message });
const arrived = (session: Session): Jump => ({ reached: 'tab', message: { code: 'jumped', ...titled(session) } });

async function raise(chain: ProcessChain, session: Session, machine: Machine): Promise<Jump> {
  const reached = await desktopOf(machine).raise([chain], [session.title, projectOf(session)].filter(Boolean), machine);
  return { reached, message: { code: `raised-${reached}`, ...titled(session) } };
}

/** Anything but a full path could be read as an option. */
const folderOf = ({ cwd }: Session): string | null => (/^([\\/]|[a-z]:)/i.test(cwd ?? '') ? cwd : null);

async function toEditor(editor: Editor, folder: string, session: Session, machine: Machine): Promise<Jump> {
  const desktop = desktopOf(machine);
  await desktop.showFolder(editor, folder, machine);
  const link =
    session.surface === 'editor' && providerOf(session.provider).jump?.panelLink?.(editor.scheme, session.id);
  if (!link) return { reached: 'window', message: { code: 'raised-named-app', app: editor.name, ...titled(session) } };
  await desktop.openLink(link, machine);
  return arrived(session);
}

async function toChain(chain: ProcessChain, session: Session, machine: Machine, depth = 0): Promise<Jump> {
  const terminal = depth < MOST_NESTED ? terminalAround(chain, session.cwd, machine) : null;
  if (!terminal) {
    const [editor, folder] = [editorAround(chain), folderOf(session)];
    return editor && folder ? toEditor(editor, folder, session, machine) : raise(chain, session, machine);
  }
  let outside: Outside;
  try {
    outside = await (await terminal.findTab()).select();
  } catch (error) {
    const cause = causeOf(error);
    const jump = await raise(chain, session, machine).catch(() => null);
    if (!jump) throw error;
    return { reached: jump.reached, message: { code: 'tab-not-selected', cause, ...titled(session) } };
  }
  if (outside === 'window') await raise(chain, session, machine);
  else if (outside !== 'nothing' && 'link' in outside) await desktopOf(machine).openLink(outside.link, machine);
  else if (outside !== 'nothing') {
    const client = await chainAt(outside.client, machine);
    const jump = client && (await toChain(client, session, machine, depth + 1).catch(() => null));
    return jump ?? { reached: 'app', message: { code: 'pane-selected-only', terminal: terminal.name } };
  }
  return arrived(session);
}

async function toCandidate({ chain, doubt }: Candidate, session: Session, machine: Machine): Promise<Jump> {
  const jump = await toChain(chain, session, machine);
  const isClaim = jump.reached === 'tab' || jump.message.code === 'pane-selected-only';
  if (doubt === null || !isClaim) return jump;
  const code = doubt === 'has-others' ? 'jumped-to-process' : 'jumped-unconfirmed';
  return { reached: 'likely-tab', message: { code, provider: session.provider, ...titled(session) } };
}

/** Goes no further than what all of the candidates share. */
async function toTie(candidates: Candidate[], session: Session, machine: Machine): Promise<Jump> {
  const chains = candidates.map(({ chain }) => chain);
  const reached = await desktopOf(machine)
    .raise(chains, [], machine)
    .catch(() => 'nothing' as const);
  const { provider } = session;
  return { reached, message: { code: 'terminals-tied', provider, count: chains.length, ...titled(session) } };
}

async function toDesktopApp(session: Session, machine: Machine): Promise<Jump | null> {
  const app = providerOf(session.provider).jump?.desktopApp;
  if (!app) return null;
  const { openLink, openApp } = desktopOf(machine);
  const link = app.link?.(session.id);
  if (link) return openLink(link, machine).then(() => arrived(session));
  if (!openApp) return null;
  await openApp(app.bundleId, machine);
  return { reached: 'app', message: { code: 'raised-named-app', app: app.name, ...titled(session) } };
}

async function travel(session: Session, machine: Machine): Promise<Jump> {
  if (session.host !== null)
    return nothing({ code: 'runs-on-host', host: plainLine(session.host), ...titled(session) });
  const inApp = session.surface === 'desktop' && (await toDesktopApp(session, machine));
  if (inApp) return inApp;
  if (session.open === false) return nothing({ code: 'jump-closed' });
  const candidates = await terminalsOf(session, machine);
  const [only, rival] = candidates;
  const folder = folderOf(session);
  if (session.surface === 'editor' && folder && !(only && editorAround(only.chain))) {
    const [editor, other] = await editorsOf(session, machine);
    if (editor && !other) return toEditor(editor, folder, session, machine);
  }
  if (only) return rival ? toTie(candidates, session, machine) : toCandidate(only, session, machine);
  const isUnknown = session.pid === null && !providerOf(session.provider).jump?.clients;
  return nothing(isUnknown ? { code: 'process-unknown', ...titled(session) } : { code: 'no-terminal' });
}

/** Brings the session to the front, as exactly as its terminal allows, and says how far it got. Never rejects. */
export const jumpTo = (session: Session, machine: Machine = thisMachine()): Promise<Jump> =>
  travel(session, machine).catch((error: unknown) => nothing({ code: 'jump-failed', cause: causeOf(error) }));
