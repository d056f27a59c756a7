import { dirname } from 'node:path';
import { FolderEvents } from '../../../system/disk/folder-events.ts';
import { statOf } from '../../../system/files.ts';
import type { TranscriptIndex } from './transcript-index.ts';

/** Keeps an index up to date by events, also while its top folder is missing or is swapped for another. */
export class TranscriptWatch {
  private readonly touched = new Set<string>();
  private readonly events: FolderEvents;
  private readonly parentEvents: FolderEvents;

  constructor(
    private readonly index: TranscriptIndex,
    private readonly changed: () => void,
  ) {
    const touch = (path: string): void => {
      this.touched.add(path);
      changed();
    };
    this.events = new FolderEvents(touch);
    this.parentEvents = new FolderEvents((path) => path === index.root && touch(path), false);
  }

  get isExhausted(): boolean {
    return this.events.isExhausted;
  }

  takeEvents(): void {
    for (const path of this.touched) {
      if (path === this.index.root) this.index.scanFolders(0);
      else this.index.touch(path);
    }
    this.touched.clear();
  }

  /** Call it after the index may have found or lost a folder. */
  follow(thorough: boolean): void {
    const hasChanged = this.index.takeFoldersChanged();
    if (hasChanged || thorough || this.index.folderCount === 0) {
      const parent = dirname(this.index.root);
      const inode = statOf(parent)?.ino;
      this.parentEvents.follow(new Map(inode === undefined ? [] : [[parent, inode]]));
    }
    if (!hasChanged && !(thorough && this.events.isExhausted)) return;
    // Something may have been written in a new folder before its watch began.
    const added = this.events.follow(this.index.folderInodes());
    for (const folder of added) this.touched.add(folder);
    if (added.length > 0) this.changed();
  }

  close(): void {
    this.events.close();
    this.parentEvents.close();
  }
}
