import { dirname, sep } from 'node:path';
import { FolderEvents } from '../../system/disk/folder-events.ts';
import { watchFolders } from '../../system/disk/watch-folders.ts';
import { signatureOf, statOf } from '../../system/files.ts';
import type { Look, SourceMonitor } from './source-monitor.ts';

function nearestFolderAbove(path: string): Map<string, number> {
  const parent = dirname(path);
  const inode = statOf(parent)?.ino;
  return inode !== undefined ? new Map([[parent, inode]]) : parent === path ? new Map() : nearestFolderAbove(parent);
}

/** Learns when a source's root or live signals need another look: by events, and by sizes where events cannot be relied on. */
export class SourceWatch {
  private readonly above: FolderEvents | null;
  private stopSignals: (() => void) | undefined;
  private rootInode: number | undefined;
  private signalsFailed = false;
  private signature = '';
  private paths: string[] = [];

  constructor(
    private readonly monitor: SourceMonitor,
    private readonly hasEvents: boolean,
    private readonly request: (look: Look) => void,
  ) {
    const onTheWay = (path: string): boolean => `${monitor.source.root}${sep}`.startsWith(path + sep);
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
    const seesSignals = this.hasEvents && !this.signalsFailed && process.platform === 'linux';
    const isBlind = !seesSignals || store.unwatchedPaths([]) !== null;
    this.paths =
      isBlind && this.rootInode !== undefined
        ? [...(probe?.paths() ?? []), ...(store.unwatchedPaths(this.monitor.liveIds) ?? [])]
        : [];
  }

  close(): void {
    this.above?.close();
    this.stopSignals?.();
  }

  /** A watch stays with the folder that was there, so a root that is swapped needs new ones. */
  private followRoot(): void {
    const { source, probe } = this.monitor;
    const inode = statOf(source.root)?.ino;
    if (this.above?.follow(nearestFolderAbove(source.root)).length && statOf(source.root)?.ino !== inode)
      this.request({ all: true });
    if (inode === this.rootInode) return;
    this.rootInode = inode;
    this.stopSignals?.();
    this.stopSignals = undefined;
    if (inode === undefined || !this.hasEvents || !probe?.folders.length) return;
    this.stopSignals = watchFolders(
      probe.folders,
      (path) => this.request(path === undefined ? { live: true } : { signals: [path] }),
      () => {
        this.signalsFailed = true;
      },
    );
  }
}
