import { join } from 'node:path';
import { isAtLeast } from '../../../core/json.ts';
import type { Source } from '../../../core/snapshot.ts';
import type { Liveness } from '../../../core/state/evidence.ts';
import { SECOND } from '../../../core/time.ts';
import { namesIn } from '../../../system/files.ts';
import { isRunning, processes } from '../../../system/processes/processes.ts';
import type { KnownSession } from '../provider.ts';

/** From this release the process that runs a thread keeps its rollout open, and from that one it also locks a file. */
export const OPEN_ROLLOUT_VERSION = '0.100';
const LOCK_VERSION = '0.177';
const LOCK_ENDING = '.lock';
const RETAKE_CHECK_EVERY = 15 * SECOND;

const lockFolder = (root: string): string => join(root, 'thread-writer-locks');

/** Null where there is no folder of locks. */
export const lockedIdsIn = (root: string): string[] | null =>
  namesIn(lockFolder(root))
    ?.filter((name) => name.endsWith(LOCK_ENDING) && !name.startsWith('.'))
    .map((name) => name.slice(0, -LOCK_ENDING.length)) ?? null;

/** Who runs a thread. */
export interface Owner {
  liveness: Liveness;
  /** The holder; for an unknown one, the processes that it could be. */
  pids: number[];
  startedAt: number | null;
  isDaemon: boolean;
}

const nobody = (liveness: Liveness, pids: number[] = []): Owner => ({
  liveness,
  pids,
  startedAt: null,
  isDaemon: false,
});

/** Finds the process behind each thread, and looks again only when something suggests that it changed. */
export class ThreadOwners {
  readonly folder: string;
  private readonly root: string;
  private readonly isRemote: boolean;
  private locks: Set<string> | null = null;
  private readonly known = new WeakMap<KnownSession, { owner: Owner; premise: string; hadLock: boolean; at: number }>();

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

  async of(threads: KnownSession[], recheck: boolean): Promise<Owner[]> {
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

  private hasLock({ id }: KnownSession): boolean {
    return this.locks?.has(id) ?? false;
  }

  /** Where nobody is known to hold a thread, a new turn in it means that somebody may. */
  private premiseOf({ reading }: KnownSession): string {
    return `${reading?.path} ${reading?.turn?.startedAt}`;
  }

  private isCurrent(thread: KnownSession, recheck: boolean): boolean {
    const known = this.known.get(thread);
    if (!known || known.hadLock !== this.hasLock(thread)) return false;
    const { liveness, pids } = known.owner;
    if (pids.length > 0) return !recheck || pids.some(isRunning);
    // Taking over a lock file that a killed process left changes nothing on disk.
    const isLeftOver = liveness === 'gone' && known.hadLock && !processes.spawns;
    const mayBeRetaken = isLeftOver && performance.now() - known.at > RETAKE_CHECK_EVERY;
    return known.premise === this.premiseOf(thread) && !mayBeRetaken;
  }

  private remember(thread: KnownSession, owner: Owner): void {
    const at = performance.now();
    this.known.set(thread, { owner, premise: this.premiseOf(thread), hadLock: this.hasLock(thread), at });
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
    const table = held.size > 0 ? await processes.list([...new Set(held.values())]) : [];
    for (const [thread, file] of files) {
      const pid = held.get(file);
      const holder = table?.find((entry) => entry.pid === pid);
      const isDaemon = holder?.command.includes(' app-server') ?? true;
      if (pid)
        this.remember(thread, { liveness: 'alive', pids: [pid], startedAt: holder?.startedAt ?? null, isDaemon });
      else this.remember(thread, nobody(suspects?.length === 0 ? 'gone' : 'unknown', suspects ?? []));
    }
  }
}
