import { setImmediate } from 'node:timers/promises';
import { descendantsOf, type ProcessInfo } from '../../../core/processes.ts';
import type { RunningCli } from '../../../core/providers/pairing/pairing.ts';
import { SECOND } from '../../../core/time.ts';
import { isRunning, processes } from '../../../system/processes/processes.ts';

const EAGER_FOR = 3 * SECOND;
const LONGEST_PAUSE = (processes.spawns ? 15 : 5) * SECOND;

/** Whether to look again for something that has been awaited since `since`: at once at first, then ever less often. */
export const isWorthALook = (since: number, lookedAt: number, now: number): boolean =>
  lookedAt - since < EAGER_FOR || Math.abs(now - lookedAt) >= Math.min(LONGEST_PAUSE, (now - since) / 10);

let coming: Promise<ProcessInfo[] | null> | undefined;

/** Agents that ask in the same instant, as all do at a first look, share one reading of the table. */
const nextTable = (): Promise<ProcessInfo[] | null> =>
  (coming ??= setImmediate().then(() => {
    coming = undefined;
    return processes.list();
  }));

/** One agent's processes. The whole table is read only when asked for; seeing that one has ended costs next to nothing. */
export class RunningClis {
  /** Null while the table cannot be read. A new list whenever it has changed. */
  all: RunningCli[] | null = [];
  listedAt = -Infinity;
  private table: ProcessInfo[] = [];

  constructor(private readonly pick: (table: ProcessInfo[]) => ProcessInfo[]) {}

  async list(): Promise<void> {
    this.listedAt = Date.now();
    const table = await nextTable();
    const own = this.pick(table ?? []);
    const pids = own.map(({ pid }) => pid);
    const known = new Map(this.all?.map((cli) => [cli.pid, cli]));
    const unseen = pids.filter((pid) => !known.has(pid));
    const folders = unseen.length > 0 ? await processes.foldersOf(unseen) : null;
    this.table = [...own, ...descendantsOf(table ?? [], pids)];
    if (table && this.all && unseen.length === 0 && known.size === own.length) return;
    const describe = ({ pid, startedAt, command }: ProcessInfo): RunningCli =>
      known.get(pid) ?? { pid, startedAt, command, folder: folders?.get(pid) ?? null };
    this.all = table && own.map(describe);
  }

  dropEnded(): void {
    const running = this.all?.filter(({ pid }) => isRunning(pid));
    if (running && running.length !== this.all?.length) this.all = running;
  }

  /** As of the last listing. */
  descendantsOf({ pid }: RunningCli): ProcessInfo[] {
    return descendantsOf(this.table, [pid]);
  }
}
