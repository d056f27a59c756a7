import { join } from 'node:path';
import { isAtLeast } from '../../../core/json.ts';
import type { ProcessInfo } from '../../../core/processes.ts';
import { leavesThreadsToDaemon, mayRun } from '../../../core/providers/codex/waiting.ts';
import type { Source } from '../../../core/snapshot.ts';
import type { Liveness } from '../../../core/state/evidence.ts';
import { SECOND } from '../../../core/time.ts';
import { namesIn, statOf } from '../../../system/files.ts';
import { exists } from '../../../system/processes/probe.ts';
import { isRunning, processes } from '../../../system/processes/processes.ts';
import type { KnownSession } from '../provider.ts';

/** From this release the process that runs a thread keeps its rollout open, and from that one it also locks a file. */
export const OPEN_ROLLOUT_VERSION = '0.100';
const LOCK_VERSION = '0.177';
const LOCK_ENDING = '.lock';
const ASK_AGAIN_AFTER = 15 * SECOND;
/** A thread's automatic reviewer is loaded within about 100 ms of it. */
const LOADED_TOGETHER = SECOND;

const lockFolder = (root: string): string => join(root, 'thread-writer-locks');

/** Null where there is no folder of locks. */
export const lockedIdsIn = (root: string): string[] | null =>
  namesIn(lockFolder(root))
    ?.filter((name) => name.endsWith(LOCK_ENDING) && !name.startsWith('.'))
    .map((name) => name.slice(0, -LOCK_ENDING.length)) ?? null;

/** How closely to look at processes that are known: not at all, by their pid alone, or also for having just ended. */
export type Recheck = 'none' | 'pids' | 'thorough';

/** Who runs a thread. */
export interface Owner {
  liveness: Liveness;
  /** The holder; for an unknown one, the processes that it could be. */
  pids: number[];
  startedAt: number | null;
  isDaemon: boolean;
  /** None but a daemon's own processes could be the holder. */
  isDaemonsOrNobodys?: boolean;
}

const nobody = (liveness: Liveness, pids: number[] = []): Owner => ({
  liveness,
  pids,
  startedAt: null,
  isDaemon: false,
});

function suspected(suspects: ProcessInfo[], { reading }: KnownSession): Owner {
  const possible = suspects.filter((suspect) => mayRun(suspect, reading?.turn));
  const pids = possible.map(({ pid }) => pid);
  const isDaemon = suspects.some(({ command }) => command.includes('--managed-daemon'));
  return {
    ...nobody(pids.length > 0 ? 'unknown' : 'gone', pids),
    isDaemon,
    isDaemonsOrNobodys: possible.every(leavesThreadsToDaemon),
  };
}

interface Remembered {
  owner: Owner;
  premise: string;
  hadLock: boolean;
  at: number;
  /** The look-up itself failed. */
  hasFailed: boolean;
}

/** Finds the process behind each thread, and looks again only when something suggests that it changed. */
export class ThreadOwners {
  readonly folder: string;
  private readonly root: string;
  private readonly isRemote: boolean;
  private locks: Set<string> | null = null;
  private readonly known = new WeakMap<KnownSession, Remembered>();

  constructor({ root, host }: Source) {
    this.root = root;
    this.folder = lockFolder(root);
    this.isRemote = host !== null;
  }

  /** A lock file alone proves nothing: a killed process leaves it behind. */
  lockedIds(): string[] {
    const ids = lockedIdsIn(this.root);
    this.locks = ids && new Set(ids);
    return ids ?? [];
  }

  async of(threads: KnownSession[], recheck: Recheck): Promise<Owner[]> {
    const unsure = new Map<KnownSession, string>();
    for (const thread of threads) {
      if (this.isCurrent(thread, recheck)) continue;
      const answer = this.withoutLookUp(thread);
      if (typeof answer === 'string') unsure.set(thread, answer);
      else this.remember(thread, answer);
    }
    if (unsure.size > 0) await this.lookUp(unsure);
    return threads.map((thread) => this.known.get(thread)?.owner ?? nobody('unknown'));
  }

  /** Whether its lock was taken in the instant after one of theirs, as that of a thread's reviewer is. */
  isLoadedWith(thread: KnownSession, others: KnownSession[]): boolean {
    const takenAt = ({ id }: KnownSession): number =>
      statOf(join(this.folder, id + LOCK_ENDING))?.mtimeMs ?? Number.NaN;
    const own = takenAt(thread);
    return others.map((other) => own - takenAt(other)).some((gap) => gap > 0 && gap < LOADED_TOGETHER);
  }

  private hasLock({ id }: KnownSession): boolean {
    return this.locks?.has(id) ?? false;
  }

  /** Where nobody is known to hold a thread, a new turn in it means that somebody may. */
  private premiseOf({ reading }: KnownSession): string {
    return `${reading?.path} ${reading?.turn?.startedAt}`;
  }

  private isCurrent(thread: KnownSession, recheck: Recheck): boolean {
    const known = this.known.get(thread);
    if (!known || known.hadLock !== this.hasLock(thread)) return false;
    const { liveness, pids } = known.owner;
    const hasSamePremise = known.premise === this.premiseOf(thread);
    const runs = recheck === 'thorough' ? isRunning : exists;
    if (liveness === 'alive') return recheck === 'none' || pids.some(runs);
    if (pids.length > 0) return hasSamePremise && (recheck === 'none' || pids.every(runs));
    // Taking over a lock file that a killed process left changes nothing on disk.
    const isLeftOver = liveness === 'gone' && known.hadLock && !processes.spawns;
    return hasSamePremise && !((isLeftOver || known.hasFailed) && performance.now() - known.at > ASK_AGAIN_AFTER);
  }

  private remember(thread: KnownSession, owner: Owner, hasFailed = false): void {
    const at = performance.now();
    this.known.set(thread, { owner, premise: this.premiseOf(thread), hadLock: this.hasLock(thread), at, hasFailed });
  }

  /** The answer, or else the file whose holder would give it. */
  private withoutLookUp(thread: KnownSession): Owner | string {
    const version = thread.reading?.facts.version ?? null;
    const hasLock = this.hasLock(thread);
    const wasUnloaded = this.known.get(thread)?.hadLock || (this.locks !== null && isAtLeast(version, LOCK_VERSION));
    if (hasLock) return this.isRemote ? nobody('unknown') : join(this.folder, thread.id + LOCK_ENDING);
    if (wasUnloaded || !thread.reading) return nobody('gone');
    return !this.isRemote && isAtLeast(version, OPEN_ROLLOUT_VERSION) ? thread.reading.path : nobody('unknown');
  }

  private async lookUp(files: Map<KnownSession, string>): Promise<void> {
    const { held, suspects } = await processes.holders([...files.values()], 'codex');
    const pids = [...new Set([...held.values(), ...(suspects ?? [])])];
    const table = pids.length > 0 ? await processes.list(pids) : [];
    const described = table?.filter(({ pid }) => suspects?.includes(pid));
    for (const [thread, file] of files) {
      const pid = held.get(file);
      const holder = table?.find((entry) => entry.pid === pid);
      const isDaemon = holder?.command.includes(' app-server') ?? true;
      if (pid)
        this.remember(thread, { liveness: 'alive', pids: [pid], startedAt: holder?.startedAt ?? null, isDaemon });
      else if (suspects && described) this.remember(thread, suspected(described, thread));
      else this.remember(thread, nobody('unknown', suspects ?? []), true);
    }
  }
}
