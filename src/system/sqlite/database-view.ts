import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { failure } from '../../core/messages/message.ts';
import { isMissing, signatureOf, statOf } from '../files.ts';
import type { WriteAheadLog } from './write-ahead-log.ts';

function openToRead(path: string): number {
  // A pipe with the file's name must not hang the reader.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  if (fstatSync(descriptor).isFile()) return descriptor;
  closeSync(descriptor);
  throw failure({ code: 'not-a-regular-file' });
}

/** A database as it stood at its last commit, with its log laid over it, as one read-only run of bytes. */
export class DatabaseView {
  readonly size: number;
  private readonly main: number;
  private wal: number | null = null;
  private readonly signature: string;
  private readonly generation: string;
  private readonly pagesFromMain: number[] = [];

  constructor(
    private readonly path: string,
    private readonly log: WriteAheadLog,
  ) {
    this.main = openToRead(path);
    try {
      const stats = fstatSync(this.main);
      this.signature = signatureOf(stats);
      this.readLog();
      this.generation = log.generation;
      this.size = log.pageCount * log.pageSize || stats.size;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** SQLite never reads across a page's end. Returns the number of bytes read. */
  read(target: Uint8Array, position: number): number {
    const { pageSize, offsets } = this.log;
    const page = Math.floor(position / pageSize) + 1;
    const offset = offsets.get(page);
    if (offset !== undefined && this.wal !== null)
      return readSync(this.wal, target, 0, target.length, offset + (position % pageSize));
    this.pagesFromMain.push(page);
    return readSync(this.main, target, 0, target.length, position);
  }

  /** Whether all that was read belongs to one commit. A checkpoint can overwrite only pages that the log holds. */
  isIntact(): boolean {
    this.readLog();
    if (this.log.generation !== this.generation) return false;
    if (this.generation === '') return signatureOf(statOf(this.path)) === this.signature;
    return !this.pagesFromMain.some((page) => this.log.offsets.has(page));
  }

  close(): void {
    closeSync(this.main);
    this.closeLog();
  }

  /** Opens it by name each time, as the last writer to leave deletes it and the next makes another. */
  private readLog(): void {
    this.closeLog();
    try {
      this.wal = openToRead(`${this.path}-wal`);
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
    this.log.update(this.wal);
  }

  private closeLog(): void {
    if (this.wal !== null) closeSync(this.wal);
    this.wal = null;
  }
}
