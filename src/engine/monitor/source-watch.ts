import { basename, dirname, join, sep } from 'node:path';
import { FolderEvents } from '../../system/disk/folder-events.ts';
import { signatureOf, statOf } from '../../system/files.ts';
import type { Look, SourceMonitor } from './source-monitor.ts';

/** That folder with its inode, or while it is missing the nearest one above it. */
function nearestFolder(path: string): [path: string, inode: number][] {
  const inode = statOf(path)?.ino;
  return inode !== undefined ? [[path, inode]] : dirname(path) === path ? [] : nearestFolder(dirname(path));
}

const leadsTo = (folder: string, path: string): boolean => `${folder}${sep}`.startsWith(path + sep);

/** Learns when a source's root or live signals need another look: by events, and by sizes where events cannot be relied on. */
export class SourceWatch {
  private readonly above: FolderEvents | null;
  private readonly signals = new FolderEvents((path) => this.onSignal(path), false);
  private rootInode: number | undefined;
  private signature = '';
  private paths: string[] = [];

  constructor(
    private readonly monitor: SourceMonitor,
    private readonly hasEvents: boolean,
    private readonly request: (look: Look) => void,
  ) {
    const onTheWay = (path: string): boolean => leadsTo(monitor.source.root, path);
    // On macOS a watch hears of everything below its folder, which here is the whole home.
    const isCheap = hasEvents && process.platform !== 'darwin';
    this.above = isCheap ? new FolderEvents((path) => onTheWay(path) && request({ all: true }), false) : null;
  }

  /** Only live files make the short timer worth its cost, unless nothing else would tell of a new session. */
  get wantsTimer(): boolean {
    return this.paths.length > (this.hasEvents ? (this.monitor.probe?.folders.length ?? 0) : 0);
  }

  check(): void {
    const signature = this.paths.map((path) => signatureOf(statOf(path))).join();
    if (signature !== this.signature) this.request({ live: true });
    this.signature = signature;
  }

  afterLook({ all }: Look): void {
    const { store, probe } = this.monitor;
    if (all) this.followRoot();
    const seesSignals = this.hasEvents && this.signals.isComplete && process.platform === 'linux';
    const isBlind = !seesSignals || store.unwatchedPaths([]) !== null;
    this.paths =
      isBlind && this.rootInode !== undefined
        ? [...(probe?.paths() ?? []), ...(store.unwatchedPaths(this.monitor.liveIds) ?? [])]
        : [];
  }

  close(): void {
    this.above?.close();
    this.signals.close();
  }

  /** A watch stays with the folder that was there, so a root that is swapped needs new ones. */
  private followRoot(): void {
    const { source } = this.monitor;
    const inode = statOf(source.root)?.ino;
    if (this.above?.follow(new Map(nearestFolder(dirname(source.root)))).length && statOf(source.root)?.ino !== inode)
      this.request({ all: true });
    this.rootInode = inode;
    this.followSignals();
  }

  private followSignals(): void {
    const folders = (this.hasEvents && this.rootInode !== undefined && this.monitor.probe?.folders) || [];
    // Something may have been written in a folder before its watch began.
    if (this.signals.follow(new Map(folders.flatMap(nearestFolder))).length > 0) this.request({ live: true });
  }

  private onSignal(path: string): void {
    const folders = this.monitor.probe?.folders ?? [];
    // The system reports a folder's own removal as a file of its name inside it.
    if (folders.some((folder) => leadsTo(folder, path) || path === join(folder, basename(folder)))) {
      // One that is made in its place can have the same inode.
      this.signals.close();
      this.followSignals();
    } else if (folders.includes(dirname(path))) this.request({ signals: [path] });
  }
}
