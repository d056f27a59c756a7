import { join } from 'node:path';
import { isPrompt, type SnapshotPart } from '../../core/snapshot.ts';
import { NO_SIGNAL } from '../../core/state/evidence.ts';
import type { Thresholds } from '../../core/state/thresholds.ts';
import { DAY, SECOND } from '../../core/time.ts';
import { gaugesOf } from '../../core/usage.ts';
import { statOf } from '../../system/files.ts';
import { PROVIDER_FILES } from '../providers/index.ts';
import { type Indexed, TranscriptIndex } from '../providers/jsonl/transcript-index.ts';
import { type Signals, type SourceSpec, sourceIdOf } from '../providers/provider.ts';
import { notedUsage } from '../store/usage-file.ts';
import { Followed } from './followed.ts';
import { rowOf } from './row.ts';

const MAX_SESSIONS = 2000;
const LABELS_EVERY = 30 * SECOND;

/** How much to look at: the files that events named, also all that is live, or also the history. */
export type Reach = 'events' | 'live' | 'all';

/** The sessions of one provider's folder. */
export class SourceMonitor {
  readonly index: TranscriptIndex;
  readonly signals: Signals;
  readonly threads = new Map<string, Followed>();
  private readonly changed = new Map<string, Indexed>();
  private openIds = new Set<string>();
  private isFound = false;
  private isOverfull = false;
  private labelsReadAt = 0;
  private hasLooked = false;

  /** Sessions whose id passes `isPinned` are listed whatever their age. */
  constructor(
    readonly spec: SourceSpec,
    wake: () => void,
    private readonly isPinned: ((id: string) => boolean) | null = null,
  ) {
    const files = PROVIDER_FILES[spec.provider];
    this.signals = files.signals(spec, wake);
    this.index = new TranscriptIndex(join(spec.root, files.transcripts), files.depth, files.idOf, (file, isNew) => {
      if (!isNew || file.modifiedAt > Date.now() - DAY || isPinned?.(file.id)) this.changed.set(file.path, file);
    });
  }

  /** Something is at work or waits at a prompt, and its process could end without a trace on disk. */
  get isBusy(): boolean {
    return [...this.threads.values()].some(
      ({ standing }) =>
        standing && (standing.state === 'working' || (isPrompt(standing.verdict.reason) && standing.needsYou)),
    );
  }

  /** The files that can change at any moment. */
  livePaths(): string[] {
    const transcripts = [...this.threads.values()].flatMap((thread) =>
      thread.isLive ? (thread.file?.path ?? []) : [],
    );
    return [...this.signals.paths(), ...transcripts];
  }

  async look(reach: Reach, thresholds: Thresholds, atOnce: boolean): Promise<void> {
    if (reach === 'all') {
      this.index.scanFolders();
      this.isFound = statOf(this.spec.root) !== null;
    }
    // Signals lead the transcript, so reading them first leaves the transcript at least as new.
    const openIds = new Set(await this.signals.refresh(reach !== 'events'));
    const count = this.threads.size;
    const touched = this.adopt(openIds, reach);
    for (const thread of this.threads.values()) {
      const isDue = touched.has(thread) || reach === 'all' || (reach === 'live' && thread.isLive);
      if (!isDue) continue;
      touched.add(thread);
      if (thread.file?.update()) await thread.readResetTime();
      if (thread.file?.isMissing) thread.file = null;
    }
    const threads = [...this.threads.values()];
    const lives = await this.signals.liveOf(threads, Date.now());
    for (const [index, thread] of threads.entries()) thread.live = lives[index] ?? NO_SIGNAL;

    const now = Date.now();
    if (this.threads.size > count || !this.hasLooked || Math.abs(now - this.labelsReadAt) > LABELS_EVERY) {
      this.signals.readLabels(this.isPinned ? 0 : now - DAY);
      this.labelsReadAt = now;
    }
    this.classify(touched, thresholds, atOnce);
    if (reach === 'all') this.dropOld(now);
    this.hasLooked = true;
  }

  part(): SnapshotPart {
    const { spec } = this;
    const id = sourceIdOf(spec);
    const threads = [...this.threads.values()];
    const overfull = {
      subject: spec.root,
      message: `Over ${MAX_SESSIONS} recent sessions; only the newest are followed`,
    };
    const reports = [notedUsage(id), ...threads.flatMap(({ file }) => file?.reading?.usage ?? [])];
    return {
      sessions: threads.flatMap(
        (thread) => rowOf(spec, thread, this.signals.labelOf(thread.id), this.isPinned?.(thread.id)) ?? [],
      ),
      sources: [{ id, ...spec, found: this.isFound, usage: gaugesOf(reports) }],
      problems: [
        ...this.index.problems(),
        ...this.signals.problems(),
        ...threads.flatMap((thread) => thread.problems()),
        ...(this.isOverfull ? [overfull] : []),
      ],
    };
  }

  /** Follows the threads that have written or been opened, and returns them. */
  private adopt(openIds: Set<string>, reach: Reach): Set<Followed> {
    const opened = new Set([...openIds].filter((id) => !this.openIds.has(id)));
    this.openIds = openIds;
    if (opened.size > 0 && reach !== 'all') this.index.scanFolders();
    const files = [...this.changed.values(), ...(opened.size > 0 ? this.index.find((id) => opened.has(id)) : [])];
    this.changed.clear();
    const touched = new Set<Followed>();
    const follow = (id: string): Followed => {
      const thread = this.threads.get(id) ?? new Followed(id, this.spec.provider);
      if (!this.threads.has(id) && this.hasLooked) thread.tracker.witnessBirth();
      this.threads.set(id, thread);
      touched.add(thread);
      return thread;
    };
    for (const id of opened) follow(id);
    for (const { id, path, modifiedAt } of files.sort((a, b) => b.modifiedAt - a.modifiedAt)) {
      if (this.threads.has(id) || touched.size < MAX_SESSIONS) follow(id).offer(path, modifiedAt);
      else this.isOverfull = true;
    }
    return touched;
  }

  private classify(touched: Set<Followed>, thresholds: Thresholds, atOnce: boolean): void {
    const families = familiesOf(this.threads);
    for (const [session, children] of families) {
      session.children = children;
      if (touched.has(session)) session.readSubagents(thresholds);
      session.noteSuccessor(families.keys());
      session.observe(this.signals.labelOf(session.id), thresholds, atOnce);
    }
    // A subagent's lock appears before the file that tells what it is.
    for (const thread of this.threads.values()) if (!families.has(thread)) thread.disown();
  }

  private dropOld(now: number): void {
    for (const [id, { file }] of this.threads) {
      const lastWrite = Math.max(file?.modifiedAt ?? 0, file?.reading?.turn?.activityDate ?? 0);
      if (!this.openIds.has(id) && !this.isPinned?.(id) && lastWrite < now - DAY && !file?.failure)
        this.threads.delete(id);
    }
    if (this.threads.size < MAX_SESSIONS) this.isOverfull = false;
    if (this.threads.size <= MAX_SESSIONS) return;
    this.isOverfull = true;
    const closed = [...this.threads.values()].filter(({ id }) => !this.openIds.has(id) && !this.isPinned?.(id));
    closed.sort((a, b) => (a.file?.modifiedAt ?? 0) - (b.file?.modifiedAt ?? 0));
    for (const { id } of closed.slice(0, this.threads.size - MAX_SESSIONS)) this.threads.delete(id);
  }
}

/** Each session with the threads that work for it, at any depth. */
function familiesOf(threads: Map<string, Followed>): Map<Followed, Followed[]> {
  const families = new Map<Followed, Followed[]>();
  for (const thread of threads.values()) if (thread.parentId === null) families.set(thread, []);
  for (const thread of threads.values()) {
    const line = new Set([thread]);
    for (const { parentId } of line) {
      const parent = parentId === null ? undefined : threads.get(parentId);
      if (!parent) break;
      families.get(parent)?.push(thread);
      line.add(parent);
    }
  }
  return families;
}
