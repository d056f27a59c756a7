import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { SQLITE_OK, SQLITE_OPEN_CREATE, SQLITE_OPEN_READWRITE } from 'wa-sqlite';
import { MemoryVFS } from 'wa-sqlite/src/examples/MemoryVFS.js';
import { runtime, sqlite } from './wasm.ts';

const files = new MemoryVFS() as unknown as SQLiteVFS & {
  name: string;
  mapNameToFile: Map<string, { data: ArrayBuffer; size: number }>;
};
sqlite.vfs_register(files);
let opened = 0;

const literal = (value: string | number | null): string =>
  typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value);

/** A small database of our own, for made-up sessions. It lives in memory, and each change replaces its file. */
export class ScratchDatabase {
  private readonly name = String(++opened);
  private readonly handle: number;

  constructor(private readonly path: string) {
    const result = runtime.ccall('malloc', 'number', ['number'], [4]);
    const values = [this.name, result, SQLITE_OPEN_CREATE | SQLITE_OPEN_READWRITE, files.name];
    runtime.ccall('sqlite3_open_v2', 'number', ['string', 'number', 'number', 'string'], values);
    this.handle = runtime.getValue(result, '*');
  }

  run(sql: string): void {
    const types = ['number', 'string', 'number', 'number', 'number'] as const;
    const status = runtime.ccall('sqlite3_exec', 'number', [...types], [this.handle, sql, 0, 0, 0]);
    const file = files.mapNameToFile.get(this.name);
    if (status !== SQLITE_OK || !file) throw new Error(`SQLite ${status}: ${sql}`);
    mkdirSync(dirname(this.path), { recursive: true });
    writeFileSync(`${this.path}.new`, new Uint8Array(file.data, 0, file.size));
    renameSync(`${this.path}.new`, this.path);
  }

  /** Adds a row, or changes the one with its `id`. */
  save(table: string, row: Record<string, string | number | null>): void {
    const columns = Object.keys(row);
    const changes = columns.map((column) => `${column} = excluded.${column}`);
    this.run(
      `INSERT INTO ${table} (${columns}) VALUES (${Object.values(row).map(literal)}) ON CONFLICT DO UPDATE SET ${changes}`,
    );
  }
}
