import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Fields } from '../../../core/json.ts';
import type { Problem, Source } from '../../../core/snapshot.ts';
import type { TurnEvent } from '../../../core/state/events.ts';
import type { SessionReading } from '../../../core/state/session-reading.ts';
import { readerOf } from '../../../system/disk/read-bytes.ts';
import { orNull, statOf, withFile } from '../../../system/files.ts';
import type { Cursor, SessionRef, SessionStore } from '../provider.ts';
import type { JsonlLayout } from './layout.ts';
import { lastRecords, visitRecords } from './records.ts';
import { SubagentFiles } from './subagent-files.ts';
import { TranscriptFile } from './transcript-file.ts';
import { type Indexed, TranscriptIndex } from './transcript-index.ts';
import { TranscriptWatch } from './transcript-watch.ts';

/** How many old transcripts each poll checks, where events would report them anyway and where they would not. */
const SWEEP_WITH_EVENTS = 50;
const SWEEP_WITHOUT_EVENTS = 700;
/** Each check of another machine's file is a trip to that machine. */
const SWEEP_ELSEWHERE = 100;
const FOLDERS_WITH_EVENTS = 200;
const GLANCE_BYTES = 16 * 1024;
const SAMPLED_TRANSCRIPTS = 20;
const SAMPLED_RECORDS = 200;
const RECORDS_BETWEEN_PAUSES = 500;

interface Opened {
  file: TranscriptFile;
  modifiedAt: number;
  subagents?: SubagentFiles;
}

/** The sessions of an agent that appends each to a JSON Lines file. */
export class JsonlStore implements SessionStore {
  private readonly index: TranscriptIndex;
  private readonly watch: TranscriptWatch | null;
  private readonly written = new Map<string, Indexed>();
  private readonly opened = new Map<string, Opened>();
  private since = Infinity;

  constructor(
    private readonly layout: JsonlLayout,
    private readonly source: Source,
    changed?: () => void,
  ) {
    this.index = new TranscriptIndex(resolve(source.root, layout.folder), layout, (file, isNew) => {
      if (!isNew || file.modifiedAt > this.since || this.opened.has(file.id)) this.written.set(file.path, file);
    });
    this.watch = changed ? new TranscriptWatch(this.index, changed) : null;
  }

  private get hasEvents(): boolean {
    return this.watch !== null && !this.watch.isExhausted;
  }

  /** macOS and Windows report nothing while a writer keeps its file open. */
  private get seesAppends(): boolean {
    return this.hasEvents && process.platform === 'linux';
  }

  async changed(since: number, thorough: boolean): Promise<SessionRef[]> {
    const { index } = this;
    const isFirst = this.since === Infinity;
    this.since = since;
    this.watch?.takeEvents();
    // The CLI makes the top folder with its first session.
    if (thorough || index.folderCount === 0) index.scanFolders(this.hasEvents ? FOLDERS_WITH_EVENTS : Infinity);
    if (thorough && !isFirst) {
      index.sweep(this.seesAppends ? SWEEP_WITH_EVENTS : this.source.host ? SWEEP_ELSEWHERE : SWEEP_WITHOUT_EVENTS);
      if (!this.seesAppends) for (const { file } of this.opened.values()) index.touch(file.path);
    }
    this.watch?.follow(thorough);
    const files = [...this.written.values()];
    this.written.clear();
    for (const file of files) this.offer(file);
    return files;
  }

  async find(isWanted: (id: string) => boolean): Promise<SessionRef[]> {
    // An event for the newest file may still be on its way.
    if (this.index.folderCount === 0 || this.since === Infinity || !this.hasEvents) this.index.scanFolders();
    return this.index.find(isWanted);
  }

  async read(id: string): Promise<SessionReading | null> {
    const reading = this.openedOf(id)?.file.read() ?? null;
    if (reading || !this.opened.has(id)) return reading;
    // It may have moved, or have an older file.
    this.index.touch(this.opened.get(id)?.file.path ?? '');
    this.opened.delete(id);
    return this.openedOf(id)?.file.read() ?? null;
  }

  async subagentsOf(id: string, since: number): Promise<SessionReading[]> {
    const { subagents, adapter } = this.layout;
    const opened = this.opened.get(id);
    if (!subagents || !opened) return [];
    opened.subagents ??= new SubagentFiles(subagents.folderOf(opened.file.path), subagents, adapter);
    return opened.subagents.read(since);
  }

  mayBeLimited(id: string): boolean {
    const { limitMark } = this.layout;
    const path = this.index.newestOf(id)?.path;
    if (!limitMark || !path) return false;
    const end = orNull(() =>
      withFile(path, (descriptor, { size }) =>
        readerOf(descriptor)(Math.max(0, size - GLANCE_BYTES), Math.min(size, GLANCE_BYTES)),
      ),
    );
    return end !== null && limitMark.test(Buffer.from(end.buffer, end.byteOffset, end.length).toString('latin1'));
  }

  forget(id: string): void {
    this.opened.delete(id);
  }

  async cursorAtEnd(id: string): Promise<Cursor | null> {
    const path = await this.pathOf(id);
    return path && cursorAt(path, statOf(path)?.size ?? 0);
  }

  async eventsAfter(id: string, cursor: Cursor): Promise<{ events: TurnEvent[]; cursor: Cursor; rewound?: boolean }> {
    let [path, offset] = JSON.parse(cursor) as [string, number];
    const events: TurnEvent[] = [];
    if (path !== (await this.pathOf(id)) || offset > (statOf(path)?.size ?? -1))
      return { events, cursor, rewound: true };
    // This can run on the app's main thread, so it pauses now and then.
    for (let count = RECORDS_BETWEEN_PAUSES; count === RECORDS_BETWEEN_PAUSES; await setImmediate()) {
      count = 0;
      offset = visitRecords(path, offset, (record) => {
        events.push(...this.layout.adapter.eventsOf(record, false));
        return ++count === RECORDS_BETWEEN_PAUSES;
      });
    }
    return { events, cursor: cursorAt(path, offset) };
  }

  unwatchedPaths(liveIds: string[]): string[] | null {
    return this.seesAppends ? null : liveIds.flatMap((id) => this.opened.get(id)?.file.path ?? []);
  }

  async redactedTurn({ path }: SessionReading, isSubagent: boolean): Promise<Fields[]> {
    const { adapter } = this.layout;
    const { redactorOf } = await import('../../../core/transcript/trace.ts');
    const startsTurn = (record: Fields): boolean =>
      adapter.eventsOf(record, isSubagent).some(({ kind }) => kind === 'start');
    return lastRecords(path, startsTurn).map(redactorOf(adapter.redaction));
  }

  async unknownTypes(): Promise<string[]> {
    const newest = this.index.find(() => true).sort((a, b) => b.modifiedAt - a.modifiedAt);
    const types = newest.slice(0, SAMPLED_TRANSCRIPTS).flatMap(({ path }) => {
      let count = 0;
      const records = lastRecords(path, () => ++count >= SAMPLED_RECORDS);
      return records.flatMap((record) => this.layout.adapter.unknownType(record)?.slice(0, 40) ?? []);
    });
    return [...new Set(types)].sort();
  }

  problems(): Problem[] {
    const problems = this.index.problems();
    return this.watch?.isExhausted
      ? [...problems, { subject: this.source.root, message: { code: 'out-of-watches' } }]
      : problems;
  }

  close(): void {
    this.watch?.close();
  }

  private async pathOf(id: string): Promise<string | null> {
    this.index.scanFolders();
    return this.index.newestOf(id)?.path ?? null;
  }

  /** The newest of a session's files speaks for it. */
  private offer({ id, path, modifiedAt }: Indexed): void {
    const opened = this.opened.get(id);
    if (opened?.file.path === path) opened.modifiedAt = modifiedAt;
    else if (opened && opened.modifiedAt <= modifiedAt) this.opened.delete(id);
  }

  private openedOf(id: string): Opened | undefined {
    const newest = this.opened.has(id) ? undefined : this.index.newestOf(id);
    if (newest) {
      const file = new TranscriptFile(newest.path, this.layout.adapter, false);
      this.opened.set(id, { file, modifiedAt: newest.modifiedAt });
    }
    return this.opened.get(id);
  }
}

export const cursorAt = (path: string, offset: number): Cursor => JSON.stringify([path, offset]);
