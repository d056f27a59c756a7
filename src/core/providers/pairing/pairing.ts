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
  /** The session that the agent says was cleared away, or copied, to make it. */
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

/** Who holds what, as the sessions' times are gone through in order. */
class Pairing {
  readonly holders: Holders = new Map();
  private readonly current = new Map<RunningCli, Pairable>();
  private readonly everHeld = new Map<string, RunningCli>();
  /** The processes that began with a session of their own, and those whose first session cannot be told. */
  private readonly rooted = new Set<RunningCli>();
  private readonly doubtful = new Set<RunningCli>();

  constructor(
    private readonly clis: RunningCli[],
    private readonly knownSince: number,
  ) {}

  /** A process begins with the session that its command line names, or else with the one that it opened. */
  begin(sessions: Pairable[]): void {
    for (const cli of this.clis) {
      const named = sessions.find(({ id }) => cli.command.includes(id));
      if (named) this.hold(cli, named);
      else if (cli.startedAt === null) this.doubtful.add(cli);
    }
    const unnamed = this.clis.filter((cli) => !this.current.has(cli));
    const unheld = sessions.filter(({ id }) => !this.holders.has(id));
    for (const [session, openers] of openersOf(unnamed, unheld)) {
      const [only, rival] = openers;
      if (only && !rival) this.hold(only, session);
      else this.holders.set(session.id, 'unknown');
      for (const cli of rival ? openers : []) this.doubtful.add(cli);
    }
    for (const cli of this.current.keys()) this.rooted.add(cli);
  }

  /** It goes to the process of the session that it follows. */
  follow(session: Pairable): void {
    const cli = this.everHeld.get(session.follows ?? '');
    if (cli && !this.holders.has(session.id) && startedBy(cli, session.openedAt)) this.hold(cli, session);
  }

  /** Some process took it up, which may be one of those that still run. */
  enter(session: Pairable): void {
    const candidates = this.holders.has(session.id) ? [] : this.clis.filter((cli) => this.mayEnter(cli, session));
    const [only, rival] = candidates;
    if (!only) return;
    const isShown = session.isWitnessed || session.runBy?.includes(only) || this.everHeld.get(session.id) === only;
    // One with a session of its own may have stayed there, while this one's process has ended since.
    const mayHaveStayed = this.rooted.has(only) || (only.startedAt ?? 0) < this.knownSince;
    if (!rival && !this.doubtful.has(only) && (isShown || !mayHaveStayed)) return this.hold(only, session);
    const tied = [session, ...candidates.flatMap((cli) => this.current.get(cli) ?? [])];
    for (const { id } of tied) this.holders.set(id, 'unknown');
  }

  private mayEnter(cli: RunningCli, session: Pairable): boolean {
    if (!inOneFolder(cli, session) || !startedBy(cli, session.enteredAt)) return false;
    const before = this.current.get(cli);
    if (!before) return true;
    const runsElsewhere = !session.isWitnessed && session.runBy?.includes(cli) === false;
    return session.mayBeSwitchedTo && !runsElsewhere && (before.restsSince ?? Infinity) <= session.enteredAt;
  }

  private hold(cli: RunningCli, session: Pairable): void {
    const before = this.current.get(cli);
    if (before && this.holders.get(before.id) === cli) this.holders.delete(before.id);
    this.holders.set(session.id, cli);
    this.everHeld.set(session.id, cli);
    this.current.set(cli, session);
  }
}

/**
 * Which process holds which session, for an agent that leaves no pid on disk. `sessions` are all those written
 * since `knownSince`. Wherever two answers fit, the answer is `unknown`.
 */
export function pair(clis: RunningCli[], sessions: Pairable[], knownSince: number): Holders {
  const pairing = new Pairing(clis, knownSince);
  pairing.begin(sessions);
  const steps = sessions.flatMap((session): [number, () => void][] => [
    [session.openedAt, () => pairing.follow(session)],
    [session.enteredAt, () => pairing.enter(session)],
  ]);
  for (const [, take] of steps.sort(([a], [b]) => a - b)) take();
  return pairing.holders;
}
