import { join } from 'node:path';
import { type Actor, NO_SIGNAL } from '../../core/evidence.ts';
import { isPrompt, type Problem, type Session, type SnapshotPart } from '../../core/snapshot.ts';
import { plural } from '../../core/text.ts';
import type { Thresholds } from '../../core/thresholds.ts';
import { DAY, SECOND } from '../../core/time.ts';
import { gaugesOf, type UsageReport } from '../../core/usage.ts';
import { statOf } from '../files.ts';
import { type Signals, type SourceSpec, sourceIdOf } from '../provider.ts';
import { PROVIDER_FILES } from '../providers.ts';
import { notedUsage } from '../usage-file.ts';
import { Followed } from './followed.ts';
import { rowOf, surfaceOf } from './row.ts';
import { type Indexed, TranscriptIndex } from './transcript-index.ts';

export const MAX_SESSIONS = 2000;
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
    if (this.threads.size > count || Math.abs(now - this.labelsReadAt) > LABELS_EVERY) {
      this.signals.readLabels(this.isPinned ? 0 : now - DAY);
      this.labelsReadAt = now;
    }
    this.classify(touched, now, thresholds, atOnce);
    if (reach === 'all') this.dropOld(now);
    this.hasLooked = true;
  }

  part(): SnapshotPart {
    const { spec } = this;
    const sessions: Session[] = [];
    const problems: Problem[] = [...this.index.problems(), ...this.signals.problems()];
    const reports: UsageReport[] = [notedUsage(sourceIdOf(spec))];
    for (const thread of this.threads.values()) {
      const { file, standing } = thread;
      if (file?.reading?.usage) reports.push(file.reading.usage);
      problems.push(...problemsOf(thread));
      if (!standing) continue;
      const row = rowOf(spec, thread, this.signals.labelOf(thread.id), standing);
      if (this.isListed(thread, row)) sessions.push(row);
    }
    if (this.isOverfull) {
      problems.push({
        subject: spec.root,
        message: `Over ${MAX_SESSIONS} recent sessions; only the newest are followed`,
      });
    }
    return {
      sessions,
      problems,
      sources: [{ id: sourceIdOf(spec), ...spec, found: this.isFound, usage: gaugesOf(reports) }],
    };
  }

  private isListed({ id, file }: Followed, row: Session): boolean {
    if (row.open || row.state === 'working' || (row.pid !== null && row.reason === 'new')) return true;
    if (!file?.reading?.turn) return false;
    if (this.isPinned?.(id)) return true;
    return !row.archived && Date.parse(row.since) > Date.now() - DAY;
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
      if (this.threads.has(id) || this.threads.size < MAX_SESSIONS) follow(id).offer(path, modifiedAt);
      else this.isOverfull = true;
    }
    return touched;
  }

  private classify(touched: Set<Followed>, now: number, thresholds: Thresholds, atOnce: boolean): void {
    const threads = [...this.threads.values()];
    const children = new Map<Followed | undefined, Actor[]>();
    for (const thread of threads) {
      if (parentOf(thread) === undefined) continue;
      const top = this.topOf(thread);
      children.set(top, [
        ...(children.get(top) ?? []),
        { turn: thread.file?.reading?.turn ?? null, live: thread.live },
      ]);
    }
    const { commandAllowanceSeconds, stallCapSeconds } = thresholds;
    for (const thread of threads) {
      const { file, live } = thread;
      if (parentOf(thread) !== undefined) {
        thread.standing = null;
        continue;
      }
      const mayDelegate = live.liveness !== 'gone' && live.status !== 'idle';
      if (mayDelegate && touched.has(thread))
        thread.readSubagents(now - (commandAllowanceSeconds + stallCapSeconds) * SECOND);
      if (live.liveness === 'alive') Object.assign(thread, { lastPid: live.pid, replaced: false });
      else if (thread.lastPid !== null) {
        // One Codex daemon runs many threads, but only a terminal that is reused names its status.
        thread.replaced = threads.some((other) => other.live.pid === thread.lastPid && other.live.statusSince !== null);
        thread.lastPid = null;
      }
      const nested = thread.subagentFiles.map(({ reading }) => ({ turn: reading?.turn ?? null, live: NO_SIGNAL }));
      const observation = {
        turn: file?.reading?.turn ?? null,
        live,
        subagents: [...nested, ...(children.get(thread) ?? [])],
        surface: surfaceOf(thread, this.signals.labelOf(thread.id)),
        modifiedAt: file?.size ? file.modifiedAt : null,
        replaced: thread.replaced,
      };
      thread.standing = thread.tracker.observe(observation, now, thresholds, atOnce);
    }
  }

  private topOf(thread: Followed): Followed | undefined {
    const line = new Set([thread]);
    for (const member of line) {
      const parentId = parentOf(member);
      if (parentId === undefined) return member;
      const parent = this.threads.get(parentId);
      if (parent) line.add(parent);
    }
    return undefined;
  }

  private dropOld(now: number): void {
    for (const [id, { file }] of this.threads) {
      const lastWrite = Math.max(file?.modifiedAt ?? 0, file?.reading?.turn?.activityDate ?? 0);
      if (!this.openIds.has(id) && !this.isPinned?.(id) && lastWrite < now - DAY && !file?.failure)
        this.threads.delete(id);
    }
    if (this.threads.size < MAX_SESSIONS) this.isOverfull = false;
  }
}

const parentOf = ({ file }: Followed): string | undefined => file?.reading?.facts.parent ?? undefined;

function problemsOf({ file }: Followed): Problem[] {
  if (file?.failure) return [{ subject: file.path, message: `Cannot be read: ${file.failure}` }];
  const lines = file?.reading?.unreadable;
  if (!file || !lines) return [];
  return [{ subject: file.path, message: `Skipped ${plural(lines, 'line')}: not UTF-8 JSON, or over 32 MB` }];
}
