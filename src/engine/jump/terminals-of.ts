import { homedir } from 'node:os';
import type { TitleCheck } from '../../core/jump/jump-targets.ts';
import type { Session } from '../../core/snapshot.ts';
import { isWithin } from '../../core/text.ts';
import type { Desktop } from '../../system/desktop/desktop.ts';
import { type Editor, editorAround } from '../../system/desktop/editors.ts';
import { macos } from '../../system/desktop/macos.ts';
import { windows } from '../../system/desktop/windows.ts';
import { x11 } from '../../system/desktop/x11.ts';
import { type Machine, thisMachine } from '../../system/terminals/machine.ts';
import { chainAt, type ProcessChain } from '../../system/terminals/process-chain.ts';
import type { Pane } from '../../system/terminals/terminal.ts';
import { paneOf, terminalAround } from '../../system/terminals/terminals.ts';
import { providerOf } from '../providers/index.ts';

/** A process that may show a session, with its ancestors. */
export interface Candidate {
  chain: ProcessChain;
  /** Why it may show some other session. Null when it is known to show this one. */
  doubt: 'found-by-folder' | 'has-others' | null;
}

export const desktopOf = ({ platform }: Machine): Desktop =>
  platform === 'darwin' ? macos : platform === 'win32' ? windows : x11;

const chainsAt = async (pids: number[], machine: Machine): Promise<ProcessChain[]> =>
  (await Promise.all(pids.map((pid) => chainAt(pid, machine)))).filter((chain) => chain !== null);

async function clientsOf(session: Session, machine: Machine): Promise<number[]> {
  const provider = providerOf(session.provider);
  const clients = provider.jump?.clients;
  if (!clients) return [];
  const running = (await machine.processes()).filter(
    ({ tty, command }) => (tty !== null || machine.platform === 'win32') && clients.isClient(command),
  );
  const candidates = await Promise.all(
    running.map(async (process) => {
      const env = await machine.variablesOf(process.pid, ['HOME', provider.rootVariable]);
      const root = (env.HOME || env[provider.rootVariable]) && provider.rootIn(env, env.HOME ?? homedir());
      const isOther = root && session.transcript && !isWithin(session.transcript, root);
      return { process, cwd: await machine.cwdOf(process.pid), isOther };
    }),
  );
  const showing = clients.showing(session, candidates);
  // A folder can have two names, so another name only breaks a tie.
  const own = showing.filter((client) => candidates.some((each) => each === client && !each.isOther));
  return (own.length > 0 ? own : showing).map(({ process }) => process.pid);
}

/** Where the session's own process is unknown or shared: each running editor that has the agent's server under it. */
export async function editorsOf(session: Session, machine: Machine): Promise<Editor[]> {
  const isServer = providerOf(session.provider).jump?.clients?.isServer;
  const servers = isServer ? (await machine.processes()).filter(({ command }) => isServer(command)) : [];
  const pids = servers.map(({ pid }) => pid);
  const editors = (await chainsAt(pids, machine)).map(editorAround).filter((editor) => editor !== null);
  return [...new Map(editors.map((editor) => [editor.name, editor])).values()];
}

/** What the process table alone says about where an open session of this machine is shown. */
export async function candidatesOf(session: Session, machine: Machine): Promise<Candidate[]> {
  if (session.host !== null || session.open === false) return [];
  const { clients, mayShowAnother } = providerOf(session.provider).jump ?? {};
  const own = session.pid === null ? null : await chainAt(session.pid, machine);
  const isInTerminal = session.surface === 'terminal';
  if (!isInTerminal || !clients || own?.[0].tty)
    return own ? [{ chain: own, doubt: isInTerminal && mayShowAnother ? 'has-others' : null }] : [];
  const chains = await chainsAt(await clientsOf(session, machine), machine);
  return chains.map((chain) => ({ chain, doubt: chain[0].command.includes(session.id) ? null : 'found-by-folder' }));
}

async function titleOf(chain: ProcessChain, session: Session, machine: Machine): Promise<string | undefined> {
  const terminal = terminalAround(chain, session.cwd, machine);
  if (!terminal?.isDirect) return undefined;
  const tab = await terminal.findTab();
  if (tab.title) return tab.title();
  return (await tab.selected()) === 'window' ? desktopOf(machine).titleOf?.(chain, machine) : undefined;
}

/** Keeps the candidates whose title names the session, or with none of those, all whose title does not rule it out. */
export async function checkTitles(candidates: Candidate[], session: Session, machine: Machine): Promise<Candidate[]> {
  const { titleCheckFor } = providerOf(session.provider).jump ?? {};
  const isOwnProcess = candidates.every(({ chain, doubt }) => doubt === null && chain[0].pid === session.pid);
  if (!titleCheckFor || isOwnProcess) return candidates;
  const shows: TitleCheck = titleCheckFor(session);
  const verdicts = await Promise.all(
    candidates.map(async ({ chain }) => {
      const title = await titleOf(chain, session, machine).catch(() => undefined);
      return title ? shows(title) : null;
    }),
  );
  const named = candidates.filter((_, index) => verdicts[index]).map(({ chain }) => ({ chain, doubt: null }));
  return named.length > 0 ? named : candidates.filter((_, index) => verdicts[index] === null);
}

/** The terminals that may show the session. More than one is a tie. */
export const terminalsOf = async (session: Session, machine: Machine): Promise<Candidate[]> =>
  checkTitles(await candidatesOf(session, machine), session, machine);

/** The screen and keyboard of an open session, where its terminal offers them and is known to show that session. */
export async function findPane(session: Session, machine: Machine = thisMachine()): Promise<Pane | null> {
  const [only, rival] = await terminalsOf(session, machine);
  return only?.doubt === null && !rival ? paneOf(only.chain, session.cwd, machine) : null;
}
