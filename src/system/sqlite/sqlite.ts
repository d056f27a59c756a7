import * as SQLite from 'wa-sqlite';
import { Base } from 'wa-sqlite/src/VFS.js';
import type { Fields } from '../../core/json.ts';
import { orNull } from '../files.ts';
import type { DatabaseView } from './database-view.ts';
import { sqlite } from './wasm.ts';

export type Query = (sql: string, ...values: (string | number | null)[]) => Promise<Fields[]>;

const NAME = 'read-only';

/** Gives SQLite a view as a file that never changes, so that it looks for no lock, journal or log. */
class ViewFiles extends Base {
  readonly name = NAME;
  readonly waiting = new Map<string | null, DatabaseView>();
  private readonly open = new Map<number, DatabaseView>();

  override xOpen(name: string | null, file: number, _flags: number, granted: DataView): number {
    const view = this.waiting.get(name);
    if (!view) return SQLite.SQLITE_CANTOPEN;
    this.open.set(file, view);
    granted.setInt32(0, SQLite.SQLITE_OPEN_READONLY, true);
    return SQLite.SQLITE_OK;
  }

  override xClose(file: number): number {
    this.open.delete(file);
    return SQLite.SQLITE_OK;
  }

  // The library's types describe an older form of the buffer.
  override xRead(file: number, buffer: unknown, position: number): number {
    const target = buffer as Uint8Array;
    const count = orNull(() => this.open.get(file)?.read(target, position));
    if (typeof count !== 'number') return SQLite.SQLITE_IOERR;
    target.fill(0, count);
    return count === target.length ? SQLite.SQLITE_OK : SQLite.SQLITE_IOERR_SHORT_READ;
  }

  override xFileSize(file: number, size: DataView): number {
    size.setBigInt64(0, BigInt(this.open.get(file)?.size ?? 0), true);
    return SQLite.SQLITE_OK;
  }

  override xDeviceCharacteristics(): number {
    return SQLite.SQLITE_IOCAP_IMMUTABLE;
  }
}

const files = new ViewFiles();
sqlite.vfs_register(files as unknown as SQLiteVFS);
let opened = 0;

/** Lets `work` query those tables of a view. SQLite itself refuses a statement that reads any other. */
export async function withQueries<Result>(
  view: DatabaseView,
  tables: readonly string[],
  work: (query: Query) => Promise<Result>,
): Promise<Result> {
  const name = String(++opened);
  files.waiting.set(name, view);
  const database = await sqlite
    .open_v2(name, SQLite.SQLITE_OPEN_READONLY, NAME)
    .finally(() => files.waiting.delete(name));
  const query: Query = async (sql, ...values) => {
    const rows: Fields[] = [];
    for await (const statement of sqlite.statements(database, sql)) {
      sqlite.bind_collection(statement, values);
      const columns = sqlite.column_names(statement);
      while ((await sqlite.step(statement)) === SQLite.SQLITE_ROW)
        rows.push(Object.fromEntries(columns.map((column, index) => [column, sqlite.column(statement, index)])));
    }
    return rows;
  };
  try {
    await query('PRAGMA temp_store = memory');
    const authorize = (_data: unknown, action: number, table: string | null): number =>
      action === SQLite.SQLITE_READ && !tables.includes(table ?? '') ? SQLite.SQLITE_DENY : SQLite.SQLITE_OK;
    sqlite.set_authorizer(database, authorize, null);
    return await work(query);
  } finally {
    await sqlite.close(database);
  }
}
