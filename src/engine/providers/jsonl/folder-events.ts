import { type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../../../system/files.ts';

const IS_RECURSIVE = process.platform !== 'linux';
const OUT_OF_WATCHES: ReadonlySet<unknown> = new Set(['ENOSPC', 'EMFILE']);

/**
 * Names the files that change in a history of thousands. chokidar would keep a record of each
 * of them, which the index already does, so these folders are watched directly.
 */
export class FolderEvents {
  /** The system has no watches left to give. */
  isExhausted = false;
  private readonly watchers = new Map<string, FSWatcher>();

  constructor(private readonly onChange: (path: string) => void) {}

  /** The first folder is the root. Returns the folders that were not watched until now. */
  follow(folders: string[]): string[] {
    const wanted = new Set(IS_RECURSIVE ? folders.slice(0, 1) : folders);
    for (const folder of this.watchers.keys()) if (!wanted.has(folder)) this.drop(folder);
    this.isExhausted = false;
    return [...wanted].filter((folder) => !this.watchers.has(folder) && !this.isExhausted && this.add(folder));
  }

  close(): void {
    this.follow([]);
  }

  private add(folder: string): boolean {
    try {
      const watcher = watch(folder, { recursive: IS_RECURSIVE }, (_kind, name) =>
        this.onChange(join(folder, name ?? '')),
      );
      this.watchers.set(
        folder,
        watcher.on('error', () => this.drop(folder)),
      );
      return true;
    } catch (error) {
      this.isExhausted = OUT_OF_WATCHES.has(errorCode(error));
      return false;
    }
  }

  private drop(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }
}
