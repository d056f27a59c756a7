import type { Problem } from '../../core/snapshot.ts';
import { signatureOf, statOf } from '../../system/files.ts';
import { watchFolders } from '../../system/watch-folders.ts';
import { FolderEvents } from '../providers/jsonl/folder-events.ts';
import type { Reach, SourceMonitor } from './source-monitor.ts';

/** How many old transcripts each poll checks, where events would report them anyway and where they would not. */
const SWEEP_WITH_EVENTS = 50;
const SWEEP_WITHOUT_EVENTS = 700;

/** Learns when one source needs another look: by events, and by checking sizes where events cannot be relied on. */
export class SourceWatch {
  private readonly events: FolderEvents | null;
  private readonly stopSignals: (() => void) | undefined;
  private readonly touched = new Set<string>();
  private signalsFailed = false;
  private signature = '';
  private paths: string[] = [];

  constructor(
    readonly source: SourceMonitor,
    private readonly request: (reach: Reach) => void,
  ) {
    const hasEvents = source.spec.host === null && process.env.AGENT_ISLAND_EVENTS !== 'off';
    const onChange = (path: string): void => {
      this.touched.add(path);
      request('events');
    };
    this.events = hasEvents ? new FolderEvents(onChange) : null;
    if (hasEvents) {
      this.stopSignals = watchFolders(
        source.signals.folders,
        () => request('live'),
        () => {
          this.signalsFailed = true;
        },
      );
    }
  }

  /** macOS and Windows report nothing while a writer keeps its file open, as Codex does. */
  get needsChecks(): boolean {
    return !this.events || this.events.isExhausted || this.signalsFailed || process.platform !== 'linux';
  }

  /** Only live files make the short timer worth its cost, unless nothing else would tell of a new session. */
  get wantsTimer(): boolean {
    return this.needsChecks && (!this.events || this.paths.length > this.source.signals.folders.length);
  }

  problems(): Problem[] {
    if (!this.events?.isExhausted) return [];
    return [
      { subject: this.source.spec.root, message: 'The system has no file watches left, so this folder is polled' },
    ];
  }

  check(): void {
    const signature = this.paths.map((path) => signatureOf(statOf(path))).join();
    if (signature !== this.signature) this.request('live');
    this.signature = signature;
  }

  beforeLook(reach: Reach): void {
    const { index } = this.source;
    for (const path of this.touched) index.touch(path);
    this.touched.clear();
    if (reach === 'all') index.sweep(this.needsChecks ? SWEEP_WITHOUT_EVENTS : SWEEP_WITH_EVENTS);
    // The CLI makes this folder with its first session.
    else if (reach === 'live' && index.folderCount === 0) index.scanFolders();
  }

  afterLook(): void {
    if (this.needsChecks) this.paths = this.source.livePaths();
    const { index } = this.source;
    if (!this.events || (!index.takeFoldersChanged() && !this.events.isExhausted)) return;
    // Something may have been written in a new folder before its watch began.
    const added = this.events.follow(index.folderPaths());
    for (const folder of added) this.touched.add(folder);
    if (added.length > 0) this.request('live');
  }

  close(): void {
    this.events?.close();
    this.stopSignals?.();
    this.source.signals.close();
  }
}
