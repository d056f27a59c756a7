import { isWithin } from '../../text.ts';
import { MINUTE, SECOND } from '../../time.ts';

/** How long a CLI may take to open its first session, and how far a process's start time may be off. */
const START_TAKES = MINUTE;
const START_ERROR = 500;
/** Of two processes that started further apart than this, the later one opened a session that followed both. */
const CLEARLY_LATER = 20 * SECOND;

export interface RunningCli {
  pid: number;
  startedAt: number | null;
  /** Null where the system does not tell. */
  folder: string | null;
  command: string;
}

interface Opened {
  folder: string | null;
  openedAt: number;
}

export interface Pairable extends Opened {
  id: string;
  /** When a process last took it up: its latest prompt, or its opening or resuming. */
  enteredAt: number;
  /** The end of its last turn; null while one is open, as a process cannot then move on. */
  restsSince: number | null;
  /** The session that the agent says was cleared away for it. */
  follows: string | null;
  /** A process could have come to it from another session with nothing on record. */
  mayBeSwitchedTo: boolean;
  /** Its last write was seen as it happened, so its writer is among the processes. */
  isWitnessed: boolean;
  /** While it is in a command that must run as a child: the processes that have such a child. */
  runBy?: RunningCli[];
}

/** A session that is not in the result has no process. */
export type Holders = Map<string, RunningCli | 'unknown'>;

const inOneFolder = ({ folder: one }: RunningCli, { folder: other }: Opened): boolean =>
  one === null || other === null || (isWithin(one, other) && isWithin(other, one));

const startedBy = ({ startedAt }: RunningCli, time: number): boolean => (startedAt ?? 0) - START_ERROR <= time;

/** Each process opened what came soonest after its start in its folder. More than one process for a thing is a tie. */
export function openersOf<Thing extends Opened>(clis: RunningCli[], things: Thing[]): Map<Thing, RunningCli[]> {
  const openers = new Map<Thing, RunningCli[]>();
  const inOrder = things.toSorted((a, b) => a.openedAt - b.openedAt);
  for (const cli of clis.toSorted((a, b) => (b.startedAt ?? 0) - (a.startedAt ?? 0))) {
    const start = cli.startedAt ?? -Infinity;
    const first = inOrder.find((thing) => inOneFolder(cli, thing) && startedBy(cli, thing.openedAt));
    if (!first || first.openedAt - start > START_TAKES) continue;
    const rivals = openers.get(first) ?? [];
    if ((rivals[0]?.startedAt ?? start) - start <= CLEARLY_LATER) openers.set(first, [...rivals, cli]);
  }
  return openers;
}

/**
 * Which process holds which session, for an agent that leaves no pid on disk. `sessions` are all those written
 * since `knownSince`. Wherever two answers fit, the answer is `unknown`.
 */
export function pair(clis: RunningCli[], sessions: Pairable[], knownSince: number): Holders {
  const holders: Holders = new Map();
  const current = new Map<RunningCli, Pairable>();
  const everHeld = new Map<string, RunningCli>();
  /** Those whose session cannot be told, and those that began with a session of their own. */
  const doubtful = new Set(clis.filter(({ startedAt }) => startedAt === null));
  const rooted = new Set<RunningCli>();
  const hold = (cli: RunningCli, session: Pairable): void => {
    const before = current.get(cli);
    if (before && holders.get(before.id) === cli) holders.delete(before.id);
    holders.set(session.id, cli);
    everHeld.set(session.id, cli);
    current.set(cli, session);
  };

  for (const cli of clis) {
    const named = sessions.find(({ id }) => cli.command.includes(id));
    if (named) hold(cli, named);
  }
  const unnamed = clis.filter((cli) => !current.has(cli));
  const unheld = (): Pairable[] => sessions.filter(({ id }) => !holders.has(id));
  for (const [session, [cli, ...rivals]] of openersOf(unnamed, unheld())) {
    if (cli && rivals.length === 0) hold(cli, session);
    else {
      holders.set(session.id, 'unknown');
      for (const tied of [cli ?? [], rivals].flat()) doubtful.add(tied);
    }
  }
  for (const cli of current.keys()) rooted.add(cli);

  const takenUpAt = ({ follows, openedAt, enteredAt }: Pairable): number => (follows ? openedAt : enteredAt);
  for (const session of unheld().sort((a, b) => takenUpAt(a) - takenUpAt(b))) {
    const clearer = everHeld.get(session.follows ?? '');
    if (clearer && startedBy(clearer, session.openedAt)) {
      hold(clearer, session);
      continue;
    }
    const mayHold = (cli: RunningCli): boolean => {
      const before = current.get(cli);
      const isFree = !before || (session.mayBeSwitchedTo && (before.restsSince ?? Infinity) <= session.enteredAt);
      return isFree && inOneFolder(cli, session) && startedBy(cli, session.enteredAt);
    };
    const isElsewhere = (cli: RunningCli): boolean => rooted.has(cli) && session.runBy?.includes(cli) === false;
    const candidates = clis.filter((cli) => mayHold(cli) && (session.isWitnessed || !isElsewhere(cli)));
    const [only] = candidates;
    if (!only) continue;
    const isShown = session.isWitnessed || session.runBy?.includes(only);
    // One with a session of its own may have stayed there, while this one's process has ended since.
    const mayHaveStayed = rooted.has(only) || (only.startedAt ?? 0) < knownSince;
    if (candidates.length === 1 && !doubtful.has(only) && (isShown || !mayHaveStayed)) hold(only, session);
    else
      for (const { id } of [session, ...candidates.flatMap((cli) => current.get(cli) ?? [])])
        holders.set(id, 'unknown');
  }
  return holders;
}
