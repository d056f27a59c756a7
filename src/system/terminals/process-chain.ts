import { FRONT_ENDS } from '../../core/front-ends.ts';
import type { ProcessInfo } from '../../core/processes.ts';
import { ROOTS } from '../../core/roots.ts';
import type { Session } from '../../core/snapshot.ts';
import { isWithin } from '../../core/text.ts';
import type { Machine } from './machine.ts';

/** A process that the user faces, and then its ancestors, nearest first. */
export type Seat = [ProcessInfo, ...ProcessInfo[]];

export async function seatAt(pid: number, machine: Machine): Promise<Seat | null> {
  const first = await machine.process(pid);
  if (!first) return null;
  const seat: Seat = [first];
  for (const child of seat) {
    const parent = child.parent > 1 ? await machine.process(child.parent) : undefined;
    // Windows keeps the pid of a parent that has gone, and reuses it.
    const isReused = machine.platform === 'win32' && (parent?.startedAt ?? 0) > (child.startedAt ?? Infinity);
    if (parent && !isReused && !seat.some((known) => known.pid === parent.pid)) seat.push(parent);
  }
  return seat;
}

async function clientsOf(session: Session, machine: Machine): Promise<number[]> {
  const { clients } = FRONT_ENDS[session.provider];
  if (!clients) return [];
  const { rootVariable, defaultRoot } = ROOTS[session.provider];
  const running = (await machine.processes()).filter(
    ({ tty, command }) => (tty !== null || machine.platform === 'win32') && clients.isClient(command),
  );
  const candidates = await Promise.all(
    running.map(async (process) => {
      const { HOME, [rootVariable]: named } = await machine.variablesOf(process.pid, ['HOME', rootVariable]);
      const root = named || (HOME && `${HOME}/${defaultRoot}`);
      const isOther = root && session.transcript && !isWithin(session.transcript, root);
      return { process, cwd: await machine.cwdOf(process.pid), isOther };
    }),
  );
  const showing = clients.showing(session, candidates);
  // A folder can have two names, so another name only breaks a tie.
  const own = showing.filter((client) => candidates.some((each) => each === client && !each.isOther));
  return (own.length > 0 ? own : showing).map(({ process }) => process.pid);
}

/** Where an open session of this machine is shown. More than one seat is a tie. */
export async function seatsOf(session: Session, machine: Machine): Promise<Seat[]> {
  if (session.host !== null || session.open === false) return [];
  const own = session.pid === null ? null : await seatAt(session.pid, machine);
  const runsApart = session.surface === 'terminal' && FRONT_ENDS[session.provider].clients && !own?.[0].tty;
  if (!runsApart) return own ? [own] : [];
  const seats = await Promise.all((await clientsOf(session, machine)).map((pid) => seatAt(pid, machine)));
  return seats.filter((seat) => seat !== null);
}
