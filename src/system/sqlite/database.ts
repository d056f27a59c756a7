import { setTimeout as delay } from 'node:timers/promises';
import { signatureOf, statOf } from '../files.ts';
import { DatabaseView } from './database-view.ts';
import type { Query } from './sqlite.ts';
import { WriteAheadLog } from './write-ahead-log.ts';

export type { Query };

const TRIES = 20;
const FILE_TIME_STEP = 50;

/** Another program's SQLite database. Reading it takes no lock and writes nothing. SQLite loads with the first read. */
export class Database {
  private readonly log = new WriteAheadLog();
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    readonly path: string,
    /** The only tables that may be read. */
    private readonly tables: readonly string[],
  ) {}

  /** The files whose change is a change of the database. */
  get files(): string[] {
    return [this.path, `${this.path}-wal`];
  }

  /** Changes with each commit, and costs the same whatever the size. */
  signature(): string {
    const stats = this.files.map(statOf);
    // A log that has started over keeps its size, and a commit in the same instant as the last would not move its time.
    const isFresh = stats.some((file) => Math.abs(Date.now() - (file?.mtimeMs ?? 0)) < FILE_TIME_STEP);
    return [...stats.map(signatureOf), isFresh && performance.now()].join();
  }

  /** Every query of `work` sees the same commit. It is run again if a writer got in its way, so it must only read. */
  read<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    // Reads share the log's offsets, so they go one at a time.
    const result = this.last.then(() => this.readIntact(work));
    this.last = result.catch(() => {});
    return result;
  }

  private async readIntact<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    const { withQueries } = await import('./sqlite.ts');
    for (let tries = 0; tries < TRIES; await delay(++tries)) {
      const view = new DatabaseView(this.path, this.log);
      try {
        const result = withQueries(view, this.tables, work);
        await result.catch(() => {});
        if (view.isIntact()) return result;
      } finally {
        view.close();
      }
    }
    throw Object.assign(new Error('SQLITE_BUSY'), { code: 'EBUSY' });
  }
}
