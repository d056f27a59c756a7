import { mayHaveStartedAfter, type ProcessInfo } from '../../../core/processes.ts';
import { type Holders, type Pairable, pair, type RunningCli } from '../../../core/providers/pairing/pairing.ts';
import type { Source } from '../../../core/snapshot.ts';
import { GONE, type Live, NO_SIGNAL } from '../../../core/state/evidence.ts';
import type { SessionReading } from '../../../core/state/session-reading.ts';
import type { TurnStatus } from '../../../core/state/turn.ts';
import { DAY, SECOND } from '../../../core/time.ts';
import { isRunning } from '../../../system/processes/processes.ts';
import type { KnownSession, LiveChanges, LiveProbe } from '../provider.ts';
import { isRealAndLocal } from '../root-variable.ts';
import { isWorthALook, RunningClis } from './running-clis.ts';

const JUST_NOW = 3 * SECOND;

export interface PairedReading extends SessionReading {
  pairable: Omit<Pairable, 'id' | 'isWitnessed' | 'runBy'>;
  /** When it called for a command that has not ended, for an agent that runs each at once and as a child. */
  commandSince?: number;
}

/** What a turn tells the pairing. */
export const timesOf = (turn: TurnStatus | null, openedAt: number): Pick<Pairable, 'enteredAt' | 'restsSince'> => ({
  enteredAt: turn?.startedAt ?? turn?.activityDate ?? openedAt,
  restsSince: turn && !turn.ending ? null : (turn?.activityDate ?? openedAt),
});

/** What was seen of one session. */
interface Seen {
  reading: SessionReading | null;
  isWitnessed: boolean;
  /** It had no process, and none has taken it up since. */
  goneSinceEntry: number | null;
  /** The process that was found to run its call. */
  runner?: { call: string; process: ProcessInfo };
}

export const startedSince =
  (time: number) =>
  ({ startedAt }: ProcessInfo): boolean =>
    mayHaveStartedAfter(startedAt ?? Infinity, time);

export const WAITS_FOR_APPROVAL: Partial<Live> = { status: 'approval', inferred: true };

/** Liveness for an agent that leaves no pid on disk, so that its sessions are paired with processes by folder and time. */
export abstract class PairedLive<Reading extends PairedReading> implements Omit<LiveProbe, 'folders'> {
  protected readonly clis: RunningClis;
  private readonly seen = new WeakMap<KnownSession, Seen>();
  private readonly watchingSince = Date.now();
  private holders: Holders = new Map();
  private pairedWith: RunningCli[] | null = null;

  constructor(
    private readonly source: Source,
    private readonly changed: () => void,
    pick: (table: ProcessInfo[]) => ProcessInfo[],
  ) {
    this.clis = new RunningClis(pick);
  }

  /** What the processes add to a turn that `cli` runs. */
  protected abstract activityOf(session: KnownSession, reading: Reading, cli: RunningCli): Promise<Partial<Live>>;

  paths(): string[] {
    return [];
  }

  async refresh({ recheck }: LiveChanges): Promise<string[]> {
    if (recheck) this.clis.dropEnded();
    return [...this.holders].flatMap(([id, holder]) => (holder === 'unknown' ? [] : id));
  }

  async liveOf(sessions: KnownSession[], now: number, known: ReadonlyMap<string, KnownSession>): Promise<Live[]> {
    if (isRealAndLocal(this.source)) await this.update(sessions, now, known);
    const lives: Live[] = [];
    for (const session of sessions) lives.push(await this.liveOfOne(session, known));
    return lives;
  }

  protected holderOf(id: string): RunningCli | 'unknown' | undefined {
    return this.pairedWith === null ? 'unknown' : this.holders.get(id);
  }

  /** Whose process runs that session. */
  protected ownerOf(session: KnownSession, _known: ReadonlyMap<string, KnownSession>): string | null {
    return session.id;
  }

  /** The process that runs, or ran, something that has been due since `at`. */
  protected async runnerOf(
    session: KnownSession,
    cli: RunningCli,
    { id, at }: { id: string; at: number },
    matches: (process: ProcessInfo) => boolean,
  ): Promise<ProcessInfo | undefined> {
    const seen = this.seen.get(session);
    if (seen?.runner?.call === id) return seen.runner.process;
    const find = (): ProcessInfo | undefined => this.clis.descendantsOf(cli).find(matches);
    if (!find() && isWorthALook(at, this.clis.listedAt, Date.now())) await this.clis.list();
    const process = find();
    if (seen && process) seen.runner = { call: id, process };
    return process;
  }

  private async liveOfOne(session: KnownSession, known: ReadonlyMap<string, KnownSession>): Promise<Live> {
    const reading = session.reading as Reading | null;
    const owner = this.ownerOf(session, known);
    const cli = owner === null ? undefined : this.holderOf(owner);
    if (!cli || !reading) return GONE;
    const { turn } = reading;
    const status = turn ? null : 'idle';
    if (cli === 'unknown') return { ...NO_SIGNAL, status };
    const alive: Live = { liveness: 'alive', pid: cli.pid, status, statusSince: null };
    if (!turn) return alive;
    const isInherited = (turn.startedAt ?? turn.activityDate) < (cli.startedAt ?? 0) - SECOND;
    if (isInherited) return turn.ending ? alive : { ...alive, status: 'abandoned' };
    const activity = await this.activityOf(session, reading, cli);
    // Its commands end with it, which must not read as a request.
    return activity.status === 'approval' && !isRunning(cli.pid) ? GONE : { ...alive, ...activity };
  }

  /** Reads the process table only for a session that has changed with no process known to hold it. */
  private async update(sessions: KnownSession[], now: number, known: ReadonlyMap<string, KnownSession>): Promise<void> {
    const written = sessions.filter((session) => this.seen.get(session)?.reading !== session.reading);
    for (const session of written) {
      const writtenAt = session.reading?.modifiedAt ?? 0;
      const isWitnessed = writtenAt > this.watchingSince && now - writtenAt < JUST_NOW;
      const before = this.seen.get(session);
      this.seen.set(session, {
        goneSinceEntry: null,
        ...before,
        reading: session.reading,
        isWitnessed: isWitnessed || (before?.isWitnessed ?? false),
      });
    }
    const isUnheld = (session: KnownSession): boolean => {
      const holder = this.holderOf(this.ownerOf(session, known) ?? '');
      return typeof holder !== 'object' || !isRunning(holder.pid);
    };
    const isOwed = this.clis.all === null && isWorthALook(this.watchingSince, this.clis.listedAt, now);
    const isDue = isOwed || written.some(isUnheld);
    if (isDue) await this.clis.list();
    if (!isDue && this.pairedWith === this.clis.all) return;
    const before = this.holders;
    this.pairAll(known, now);
    const asked = new Set(sessions.map(({ id }) => id));
    if ([...before].some(([id, holder]) => !asked.has(id) && this.holders.get(id) !== holder)) this.changed();
  }

  private pairAll(known: ReadonlyMap<string, KnownSession>, now: number): void {
    const running = new Set(this.clis.all);
    const pairables = [...known.values()].flatMap((session): Pairable[] => {
      const reading = session.reading as Reading | null;
      const seen = this.seen.get(session);
      if (!reading || !seen || reading.facts.parent) return [];
      const { pairable, commandSince } = reading;
      // A session whose process was seen to end does not pass to another that happens to run in its folder.
      const holder = this.holders.get(session.id);
      if (this.clis.all && typeof holder === 'object' && !running.has(holder))
        seen.goneSinceEntry ??= pairable.enteredAt;
      if (seen.goneSinceEntry !== pairable.enteredAt) seen.goneSinceEntry = null;
      if (seen.goneSinceEntry !== null) return [];
      const runs = (cli: RunningCli): boolean => this.clis.descendantsOf(cli).some(startedSince(commandSince ?? now));
      const runBy = now - (commandSince ?? now) > JUST_NOW ? this.clis.all?.filter(runs) : undefined;
      return [{ ...pairable, id: session.id, isWitnessed: seen.isWitnessed, runBy }];
    });
    this.pairedWith = this.clis.all;
    this.holders = pair(this.clis.all ?? [], pairables, now - DAY);
  }
}
