import { homedir } from 'node:os';
import type { Session } from '../../core/snapshot.ts';
import { isWithin } from '../../core/text.ts';
import { type Machine, thisMachine } from '../../system/terminals/machine.ts';
import { chainAt, type ProcessChain } from '../../system/terminals/process-chain.ts';
import type { Pane } from '../../system/terminals/terminal.ts';
import { paneOf } from '../../system/terminals/terminals.ts';
import { providerOf } from '../providers/index.ts';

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

/** The processes that show an open session of this machine, each with its ancestors. More than one is a tie. */
export async function chainsOf(session: Session, machine: Machine): Promise<ProcessChain[]> {
  if (session.host !== null || session.open === false) return [];
  const own = session.pid === null ? null : await chainAt(session.pid, machine);
  const runsApart = session.surface === 'terminal' && providerOf(session.provider).jump?.clients && !own?.[0].tty;
  if (!runsApart) return own ? [own] : [];
  const chains = await Promise.all((await clientsOf(session, machine)).map((pid) => chainAt(pid, machine)));
  return chains.filter((chain) => chain !== null);
}

/** The screen and keyboard of an open session, where its terminal offers them and the tty is the session's own. */
export async function findPane(session: Session, machine: Machine = thisMachine()): Promise<Pane | null> {
  const [chain, rival] = await chainsOf(session, machine);
  return chain && !rival ? paneOf(chain, session.cwd, machine) : null;
}
