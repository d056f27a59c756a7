import { readdirSync, type Stats, statSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import type { Problem } from '../../../core/snapshot.ts';
import { causeOf, errorCode, isMissing, statOf } from '../../../system/files.ts';

export interface Indexed {
  id: string;
  path: string;
  size: number;
  modifiedAt: number;
}

interface Folder {
  depth: number;
  /** Null while it must be read again whatever its time. */
  modifiedAt: number | null;
  children: Set<string>;
}

/** A folder's time is coarse, so a change in the same instant as the last one would not move it. */
const FOLDER_TIME_STEP = 2000;

/** Every transcript under one root, with no more than its size and time. Reports each file that is new or has changed. */
export class TranscriptIndex {
  private readonly folders = new Map<string, Folder>();
  private readonly files = new Map<string, Indexed>();
  private readonly failures = new Map<string, string>();
  private foldersChanged = false;
  private cursor = this.files.values();

  constructor(
    readonly root: string,
    private readonly depth: number,
    private readonly idOf: (name: string) => string | null,
    private readonly onChange: (file: Indexed, isNew: boolean) => void,
  ) {}

  get folderCount(): number {
    return this.folders.size;
  }

  /** Whether a folder came or went since this was last asked. */
  takeFoldersChanged(): boolean {
    const changed = this.foldersChanged;
    this.foldersChanged = false;
    return changed;
  }

  /** The folders that exist, the root first. */
  folderPaths(): string[] {
    return [...this.folders.keys()];
  }

  problems(): Problem[] {
    return [...this.failures].map(([subject, cause]) => ({ subject, message: `Cannot be read: ${cause}` }));
  }

  /** The newest file of each thread whose id passes. */
  find(isWanted: (id: string) => boolean): Indexed[] {
    const newest = new Map<string, Indexed>();
    for (const file of this.files.values()) {
      if (isWanted(file.id) && file.modifiedAt >= (newest.get(file.id)?.modifiedAt ?? 0)) newest.set(file.id, file);
    }
    return [...newest.values()];
  }

  /** Finds files that came or went. Appending changes no folder, so that is left to `sweep` and to events. */
  scanFolders(): void {
    if (!this.folders.has(this.root)) return this.scan(this.root, 0);
    for (const [path, folder] of this.folders) this.scanIfChanged(path, folder);
  }

  /** Checks the next few files, so that the cost of a poll does not grow with the history. */
  sweep(count: number): void {
    for (let left = Math.min(count, this.files.size); left > 0; left--) {
      let next = this.cursor.next();
      if (next.done) {
        this.cursor = this.files.values();
        next = this.cursor.next();
      }
      if (!next.done) this.check(next.value.path, next.value.id);
    }
  }

  /** Takes in an event, which may name anything. */
  touch(path: string): void {
    const parent = this.folders.get(dirname(path));
    const own = this.folders.get(path);
    if (own) this.scanIfChanged(path, own);
    else if (parent) this.visit(parent, path, path.slice(path.lastIndexOf(sep) + 1));
  }

  private scanIfChanged(path: string, { depth, modifiedAt }: Folder): void {
    if (statOf(path)?.mtimeMs !== modifiedAt) this.scan(path, depth);
  }

  private scan(path: string, depth: number): void {
    const folder = this.folders.get(path) ?? { depth, modifiedAt: null, children: new Set<string>() };
    const before = folder.children;
    try {
      const { mtimeMs } = statSync(path);
      const names = readdirSync(path);
      this.failures.delete(path);
      this.foldersChanged ||= folder.modifiedAt === null;
      this.folders.set(path, folder);
      folder.modifiedAt = Math.abs(Date.now() - mtimeMs) < FOLDER_TIME_STEP ? null : mtimeMs;
      folder.children = new Set();
      for (const name of names) {
        const child = path + sep + name;
        if (before.delete(child) && (this.files.has(child) || this.folders.has(child))) folder.children.add(child);
        else this.visit(folder, child, name);
      }
      for (const child of before) this.forget(child);
    } catch (error) {
      // A stray file may lie among the folders.
      if (isMissing(error) || (depth > 0 && errorCode(error) === 'ENOTDIR')) return this.forget(path);
      this.failures.set(path, causeOf(error));
      this.folders.set(path, Object.assign(folder, { modifiedAt: null }));
    }
  }

  private visit(folder: Folder, path: string, name: string): void {
    const id = folder.depth > 0 ? this.idOf(name) : null;
    if (id === null && folder.depth >= this.depth) return;
    folder.children.add(path);
    if (id === null) this.scan(path, folder.depth + 1);
    else this.check(path, id);
  }

  private check(path: string, id: string): void {
    let stats: Stats | undefined;
    try {
      stats = statSync(path, { throwIfNoEntry: false });
    } catch (error) {
      this.failures.set(path, causeOf(error));
      return;
    }
    if (!stats) return this.forget(path);
    const known = this.files.get(path);
    if (known?.size === stats.size && known.modifiedAt === stats.mtimeMs) return;
    const file = { id, path, size: stats.size, modifiedAt: stats.mtimeMs };
    this.files.set(path, file);
    this.onChange(file, !known);
  }

  private forget(path: string): void {
    const file = this.files.get(path);
    for (const child of this.folders.get(path)?.children ?? []) this.forget(child);
    this.foldersChanged ||= this.folders.has(path);
    for (const map of [this.folders, this.files, this.failures]) map.delete(path);
    if (file) this.onChange(file, false);
  }
}
