import { type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../files.ts';

const IS_RECURSIVE = process.platform !== 'linux';
const OUT_OF_WATCHES: ReadonlySet<unknown> = new Set(['ENOSPC', 'EMFILE']);

/**
 * Names the files that change in an agent's folders. chokidar would check and keep a record of each
 * of them, which their readers already do, so these folders are watched directly.
 */
export class FolderEvents {
  /** The system has no watches left to give. */
  isExhausted = false;
  /** Every folder that was asked for is watched. */
  isComplete = true;
  private readonly watchers = new Map<string, { watcher: FSWatcher; inode: number }>();

  constructor(
    private readonly onChange: (path: string) => void,
    private readonly isRecursive = IS_RECURSIVE,
  ) {}

  /** Takes each folder's inode, the root's first. Returns the folders that were not watched until now. */
  follow(folders: Map<string, number>): string[] {
    const wanted = new Map(this.isRecursive ? [...folders].slice(0, 1) : folders);
    // A watch stays with the folder that was there, and not with its name.
    for (const [folder, { inode }] of this.watchers) if (wanted.get(folder) !== inode) this.drop(folder);
    this.isExhausted = false;
    const added = [...wanted]
      .filter(([folder, inode]) => !this.watchers.has(folder) && !this.isExhausted && this.add(folder, inode))
      .map(([folder]) => folder);
    this.isComplete = this.watchers.size === wanted.size;
    return added;
  }

  close(): void {
    this.follow(new Map());
  }

  private add(folder: string, inode: number): boolean {
    try {
      const watcher = watch(folder, { recursive: this.isRecursive }, (_kind, name) =>
        this.onChange(join(folder, name ?? '')),
      );
      this.watchers.set(folder, { watcher: watcher.on('error', () => this.drop(folder)), inode });
      return true;
    } catch (error) {
      this.isExhausted = OUT_OF_WATCHES.has(errorCode(error));
      return false;
    }
  }

  private drop(folder: string): void {
    this.watchers.get(folder)?.watcher.close();
    this.watchers.delete(folder);
  }
}
