import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { asFields, asNumber, type Fields } from '../../../core/json.ts';
import { causeOf, type Message } from '../../../core/messages/message.ts';
import { opencodeAdapter } from '../../../core/providers/opencode/adapter.ts';
import { recordsOf } from '../../../core/providers/opencode/messages.ts';
import type { Problem, Source } from '../../../core/snapshot.ts';
import type { TurnEvent } from '../../../core/state/events.ts';
import type { SessionReading } from '../../../core/state/session-reading.ts';
import { DAY } from '../../../core/time.ts';
import { FolderEvents } from '../../../system/disk/folder-events.ts';
import { statOf } from '../../../system/files.ts';
import type { Database, Query } from '../../../system/sqlite/database.ts';
import type { Cursor, SessionRef, SessionStore } from '../provider.ts';
import { databasePathOf, messagesWhere, openDatabase } from './database.ts';
import { LogFile } from './log-file.ts';
import { foldSession, readSession, type StoredSession } from './read-session.ts';

const SAMPLED_MESSAGES = 200;

export interface OpenCodeReading extends SessionReading {
  id: string;
  isArchived: boolean;
}

interface Opened {
  stored: StoredSession | null;
  reading: OpenCodeReading | null;
  /** Its last reply is unfinished, and its rows are changed in place. */
  isOpen: boolean;
}

const refOf = ({ id, time_updated }: Fields): SessionRef => ({
  id: String(id),
  modifiedAt: asNumber(time_updated) ?? 0,
});

/** The sessions in OpenCode's database. While nothing is written, a look is three `stat` calls. */
export class OpenCodeStore implements SessionStore {
  private database: Database;
  private readonly logFile: LogFile;
  private readonly events: FolderEvents | null;
  private readonly opened = new Map<string, Opened>();
  private readonly stale = new Set<string>();
  /** The database's signature at the last look, and at the last that listed every session. */
  private signatures = { look: '', listing: '' };
  private updatedAt = new Map<string, number>();
  private lastMessage: number | null = null;
  private failure: Message | null = null;

  constructor(
    private readonly source: Source,
    changed?: () => void,
  ) {
    this.database = openDatabase(source);
    this.logFile = LogFile.of(source);
    this.events = changed ? new FolderEvents((path) => this.files.includes(path) && changed(), false) : null;
  }

  private get files(): string[] {
    return [...this.database.files, this.logFile.path];
  }

  async changed(since: number, thorough: boolean): Promise<SessionRef[]> {
    if (thorough) this.follow();
    this.logFile.readOn();
    if (this.isDormant(since)) return [];
    const signature = this.database.signature();
    const lists = thorough && signature !== this.signatures.listing;
    const ids = new Set([...this.logFile.touched].filter((id) => this.opened.has(id)));
    this.logFile.touched.clear();
    const listed: SessionRef[] = [];
    if (lists || signature !== this.signatures.look) {
      for (const [id, { isOpen }] of this.opened) if (isOpen) ids.add(id);
      const news = await this.ask((query) => this.news(query, lists));
      if (news) {
        this.signatures = { look: signature, listing: lists ? signature : this.signatures.listing };
        this.lastMessage = news.lastMessage;
        for (const id of news.written) ids.add(id);
        if (lists) listed.push(...this.changesIn(news.sessions, since));
      }
    }
    const now = Date.now();
    const refs = [...listed.filter(({ id }) => !ids.has(id)), ...[...ids].map((id) => ({ id, modifiedAt: now }))];
    for (const { id } of refs) this.stale.add(id);
    return refs;
  }

  async find(isWanted: (id: string) => boolean): Promise<SessionRef[]> {
    const rows = await this.ask((query) => query('SELECT id, time_updated FROM session'));
    return (rows ?? []).map(refOf).filter(({ id }) => isWanted(id));
  }

  async read(id: string): Promise<OpenCodeReading | null> {
    const before = this.opened.get(id);
    // One who never asks what has changed must still get what is there now.
    if (before && !this.stale.has(id) && this.lastMessage !== null) return before.reading;
    const stored = await this.ask((query) => readSession(query, id));
    if (stored === undefined) return before?.reading ?? null;
    this.stale.delete(id);
    this.logFile.readOn();
    const fresh = stored && this.readingOf(id, stored);
    const reading = before && isDeepStrictEqual(fresh, before.reading) ? before.reading : fresh;
    const isOpen = !fresh?.turn?.ending || !asFields(stored?.messages.at(-1)?.time).completed;
    this.opened.set(id, { stored, reading, isOpen });
    return reading;
  }

  mayBeLimited(id: string): boolean {
    return !!this.logFile.log.sessions.get(id)?.limit;
  }

  forget(id: string): void {
    this.opened.delete(id);
    this.stale.delete(id);
  }

  async cursorAtEnd(id: string): Promise<Cursor | null> {
    const stored = await this.ask((query) => readSession(query, id));
    return stored ? JSON.stringify([stored.messages.at(-1)?.id ?? null, stored.messages.at(-1)?.createdAt ?? 0]) : null;
  }

  /** A reply is changed in place, so the cursor stays before one that is unfinished, and its events come again. */
  async eventsAfter(id: string, cursor: Cursor): Promise<{ events: TurnEvent[]; cursor: Cursor; rewound?: boolean }> {
    const [lastId, createdAt] = JSON.parse(cursor) as [string | null, number];
    const clauses = 'session_id = ? AND (time_created, id) >= (?, ?) ORDER BY time_created, id';
    const messages = await this.database.read((query) => messagesWhere(query, clauses, id, createdAt, lastId ?? ''));
    if (lastId !== null && messages.shift()?.id !== lastId) return { events: [], cursor, rewound: true };
    this.logFile.readOn();
    const records = recordsOf(messages, this.logFile.log.sessions.get(id));
    const whole = records.findLast(({ role, time }) => role === 'user' || asFields(time).completed);
    return {
      events: records.flatMap((record) => opencodeAdapter.eventsOf(record, false)),
      cursor: whole ? JSON.stringify([whole.id, whole.createdAt]) : cursor,
    };
  }

  unwatchedPaths(liveIds: string[]): string[] | null {
    // macOS and Windows report nothing while a writer keeps its file open.
    if (this.events && !this.events.isExhausted && process.platform === 'linux') return null;
    return liveIds.length > 0 ? this.files : [];
  }

  async redactedTurn(reading: SessionReading): Promise<Fields[]> {
    const { id } = reading as OpenCodeReading;
    const { redactorOf } = await import('../../../core/transcript/trace.ts');
    const records = recordsOf(this.opened.get(id)?.stored?.messages ?? [], this.logFile.log.sessions.get(id));
    return records.map(redactorOf(opencodeAdapter.redaction));
  }

  async unknownTypes(): Promise<string[]> {
    const newest = await this.ask((query) => messagesWhere(query, `1 ORDER BY rowid DESC LIMIT ${SAMPLED_MESSAGES}`));
    return [...new Set(newest?.flatMap((message) => opencodeAdapter.unknownType(message)?.slice(0, 40) ?? []))].sort();
  }

  problems(): Problem[] {
    return this.failure ? [{ subject: this.database.path, message: { code: 'cannot-read', cause: this.failure } }] : [];
  }

  close(): void {
    this.events?.close();
  }

  /** Whether the files' times alone show that no session would be listed. That spares loading SQLite. */
  private isDormant(since: number): boolean {
    if (this.lastMessage !== null || this.opened.size > 0) return false;
    const writtenAt = Math.max(...this.database.files.map((file) => statOf(file)?.mtimeMs ?? 0));
    const hasLimit = (): boolean => [...this.logFile.log.sessions.values()].some(({ limit }) => limit);
    return writtenAt < since || (writtenAt < Date.now() - DAY && !hasLimit());
  }

  /** Undefined while there is no database, or it cannot be read. */
  private async ask<Result>(work: (query: Query) => Promise<Result>): Promise<Result | undefined> {
    this.failure = null;
    if (!statOf(this.database.path)) return undefined;
    return this.database.read(work).catch((error: unknown) => {
      // The CLI makes the file a moment before its tables.
      if (!String(error).includes('no such table: message')) this.failure = causeOf(error);
      return undefined;
    });
  }

  private follow(): void {
    if (databasePathOf(this.source) !== this.database.path) {
      this.database = openDatabase(this.source);
      this.lastMessage = null;
    }
    const folders = this.files.map(dirname).map((folder) => [folder, statOf(folder)?.ino ?? 0] as const);
    this.events?.follow(new Map(folders.filter(([, inode]) => inode !== 0)));
  }

  /** New messages are found by their row numbers, at a cost that does not grow with the database. */
  private async news(
    query: Query,
    lists: boolean,
  ): Promise<{ lastMessage: number; written: string[]; sessions: Fields[] }> {
    const [newest] = await query('SELECT max(rowid) AS number FROM message');
    const lastMessage = asNumber(newest?.number) ?? 0;
    const rows = await query(
      'SELECT session_id FROM message WHERE rowid >= ?',
      Math.min(lastMessage, this.lastMessage ?? 2 ** 52),
    );
    const sessions = lists ? await query('SELECT id, time_updated FROM session') : [];
    const written = this.lastMessage === null && lists ? [] : rows.map(({ session_id }) => String(session_id));
    return { lastMessage, written, sessions };
  }

  /** Renaming, archiving and deleting show only in the list of sessions. */
  private changesIn(sessions: Fields[], since: number): SessionRef[] {
    const before = this.updatedAt;
    const refs = sessions.map(refOf);
    this.updatedAt = new Map(refs.map(({ id, modifiedAt }) => [id, modifiedAt]));
    const deleted = [...this.opened.keys()].filter((id) => before.has(id) && !this.updatedAt.has(id));
    return [
      ...refs.filter(({ id, modifiedAt }) => before.get(id) !== modifiedAt && (before.has(id) || modifiedAt > since)),
      ...deleted.map((id) => ({ id, modifiedAt: 0 })),
    ];
  }

  private readingOf(id: string, stored: StoredSession): OpenCodeReading {
    const folded = foldSession(stored, this.logFile.log.sessions.get(id));
    const modifiedAt = folded.turn?.activityDate ?? asNumber(stored.row.time_updated);
    return {
      ...folded,
      id,
      path: this.database.path,
      modifiedAt,
      isArchived: !!stored.row.time_archived,
      problems: [],
    };
  }
}
