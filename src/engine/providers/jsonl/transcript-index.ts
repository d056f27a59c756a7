import { readdirSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { causeOf, type Message } from '../../../core/messages/message.ts';
import type { Problem } from '../../../core/snapshot.ts';
import { errorCode, isMissing, statOf } from '../../../system/files.ts';
import type { TreeShape } from './layout.ts';

export interface Indexed {
  id: string;
  path: string;
  size: number;
  modifiedAt: number;
}

interface Folder {
  path: string;
  depth: number;
  inode: number;
  /** Null while it must be read again whatever its time. */
  modifiedAt: number | null;
  /** The paths that were in it when it was last read, and those that events have named since. */
  children: string[];
}

/** A folder's time is coarse, so a change in the same instant as the last one would not move it. */
const FOLDER_TIME_STEP = 2000;

/** Gives a map's entries a few at a time, and starts over after the last. */
function inTurns<Value>(map: Map<string, Value>): (count: number) => [string, Value][] {
  let cursor: Iterator<[string, Value]> | undefined;
  return (count) => {
    if (count >= map.size) {
      // An iterator that stands still keeps every entry that is deleted after it.
      cursor = undefined;
      return [...map];
    }
    return Array.from({ length: count }, () => {
      const next = cursor?.next();
      if (next && !next.done) return next.value;
      cursor = map.entries();
      return cursor.next().value as [string, Value];
    });
  };
}

/** Every transcript under one root, with no more than its size and time. Reports each file that is new or has changed. */
export class TranscriptIndex {
  private readonly folders = new Map<string, Folder>();
  private readonly files = new Map<string, Indexed>();
  private readonly filesById = new Map<string, Indexed[]>();
  private readonly failures = new Map<string, Message>();
  private foldersChanged = false;
  private readonly nextFiles = inTurns(this.files);
  private readonly nextFolders = inTurns(this.folders);

  constructor(
    readonly root: string,
    private readonly shape: TreeShape,
    private readonly onChange: (file: Indexed, isNew: boolean, stats?: Stats) => void,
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

  /** The folders that exist, the root first, each with its inode. */
  folderInodes(): Map<string, number> {
    return new Map([...this.folders].map(([path, { inode }]) => [path, inode]));
  }

  problems(): Problem[] {
    return [...this.failures].map(([subject, cause]) => ({ subject, message: { code: 'cannot-read', cause } }));
  }

  /** The newest file of each session whose id passes. */
  find(isWanted: (id: string) => boolean): Indexed[] {
    return [...this.filesById.keys()].flatMap((id) => (isWanted(id) && this.newestOf(id)) || []);
  }

  newestOf(id: string): Indexed | undefined {
    return this.filesById.get(id)?.reduce((newest, file) => (file.modifiedAt >= newest.modifiedAt ? file : newest));
  }

  /** Finds files that came or went. Appending changes no folder, so that is left to `sweep` and to events. */
  scanFolders(most = Infinity): void {
    const top = this.folders.get(this.root);
    if (!top) return this.scan(this.root, 0);
    if (most < this.folders.size) this.scanIfChanged(this.root, top);
    for (const [path, folder] of this.nextFolders(most)) this.scanIfChanged(path, folder);
  }

  /** Checks the next few files, so that the cost of a poll does not grow with the history. */
  sweep(count: number): void {
    for (const [path, { id }] of this.nextFiles(count)) this.check(path, id);
  }

  /** Takes in an event, which may name anything. */
  touch(path: string): void {
    const parent = this.folders.get(dirname(path));
    const file = this.files.get(path);
    const own = this.folders.get(path);
    if (own) this.scanIfChanged(path, own);
    else if (file) this.check(path, file.id);
    else if (parent && this.visit(parent, path, basename(path)) && !parent.children.includes(path))
      parent.children.push(path);
  }

  private scanIfChanged(path: string, { depth, inode, modifiedAt }: Folder): void {
    const stats = statOf(path);
    if (stats?.mtimeMs !== modifiedAt || stats.ino !== inode) this.scan(path, depth);
  }

  private scan(path: string, depth: number): void {
    const folder = this.folders.get(path) ?? { path, depth, inode: 0, modifiedAt: null, children: [] };
    const before = new Set(folder.children);
    try {
      // Most sessions have no folder of subagents, and an exception costs many times what the question does.
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return this.forget(path);
      const { mtimeMs, ino } = stats;
      const names = readdirSync(path);
      const isSwapped = folder.inode !== ino;
      this.foldersChanged ||= isSwapped || this.failures.has(path);
      this.failures.delete(path);
      this.folders.set(path, folder);
      folder.modifiedAt = Math.abs(Date.now() - mtimeMs) < FOLDER_TIME_STEP ? null : mtimeMs;
      folder.inode = ino;
      folder.children = [];
      for (const name of names) {
        const child = path + sep + name;
        const isKnown = before.delete(child) && !isSwapped && (this.files.has(child) || this.folders.has(child));
        if (isKnown || this.visit(folder, child, name)) folder.children.push(child);
      }
      for (const child of before) this.forget(child);
    } catch (error) {
      // A stray file may lie among the folders.
      if (isMissing(error) || (depth > 0 && errorCode(error) === 'ENOTDIR')) return this.forget(path);
      this.failures.set(path, causeOf(error));
      this.folders.set(path, Object.assign(folder, { modifiedAt: null }));
    }
  }

  /** Returns whether that name belongs in the index. */
  private visit(folder: Folder, path: string, name: string): boolean {
    const id = this.shape.idOf(name, folder.depth, folder.path);
    if (id !== null) this.check(path, id);
    else if (this.shape.enters(name, folder.depth)) this.scan(path, folder.depth + 1);
    else return false;
    return true;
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
    this.failures.delete(path);
    const known = this.files.get(path);
    if (known?.size === stats.size && known.modifiedAt === stats.mtimeMs) return;
    const file = known ?? this.add({ id, path, size: 0, modifiedAt: stats.mtimeMs });
    file.size = stats.size;
    file.modifiedAt = stats.mtimeMs;
    this.onChange(file, !known, stats);
  }

  private add(file: Indexed): Indexed {
    this.files.set(file.path, file);
    this.filesById.set(file.id, this.filesById.get(file.id)?.concat(file) ?? [file]);
    return file;
  }

  private forget(path: string): void {
    const file = this.files.get(path);
    for (const child of this.folders.get(path)?.children ?? []) this.forget(child);
    this.foldersChanged ||= this.folders.has(path);
    for (const map of [this.folders, this.files, this.failures]) map.delete(path);
    if (!file) return;
    const others = this.filesById.get(file.id)?.filter((other) => other !== file) ?? [];
    if (others.length > 0) this.filesById.set(file.id, others);
    else this.filesById.delete(file.id);
    this.onChange(file, false);
  }
}
