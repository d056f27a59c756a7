import { asTime } from '../../json.ts';
import { namesLimit } from '../common/api-error.ts';

const FIELD = /([\w.]+)=("(?:[^"\\]|\\.)*"|\S*)/g;
const BEGINNING = /^timestamp=(\S+) level=\w+ run=(\S+) /;
const MATTERS = / session\.id=| message=(?:asking |created |"creating instance"|"disposing all)/;
const KEPT_ASKS = 20;

/** A request for permission. The log names neither its session nor its answer. */
export interface Ask {
  at: number;
  permission: string;
}

/** The lines of one process, which the log calls a run. */
export interface Writer {
  id: string;
  openedAt: number;
  folder: string | null;
  /** Its last line says that it is leaving. */
  leftAt: number | null;
  /** In the order in which it last worked on them. */
  sessions: Set<string>;
  asks: Ask[];
}

export interface LoggedSession {
  /** The process that last worked on it, and all that ever did. */
  writer: Writer;
  writers: Set<Writer>;
  /** The usage limit that its last request to the model ran into. */
  limit: { at: number; text: string; isCancelled?: boolean } | null;
  /** When it asked the model again after a limit. */
  retriedAt: number | null;
}

/** A value with a space in it is a JSON string. */
function fieldsOf(line: string): Record<string, string | undefined> {
  const unquoted = (value: string): string => {
    try {
      return value.startsWith('"') ? JSON.parse(value) : value;
    } catch {
      return value;
    }
  };
  return Object.fromEntries([...line.matchAll(FIELD)].map(([, name, value = '']) => [name, unquoted(value)]));
}

export const writerIdOf = (line: string): string | null => BEGINNING.exec(line)?.[2] ?? null;

/** What the log that all OpenCode processes share says of them and of their sessions. */
export class Log {
  readonly writers = new Map<string, Writer>();
  readonly sessions = new Map<string, LoggedSession>();

  /** Takes in one line, and returns the sessions that it may bear on. */
  take(line: string): Iterable<string> {
    const [, timestamp, id] = BEGINNING.exec(line) ?? [];
    const at = asTime(timestamp);
    if (id === undefined || at === null) return [];
    const writer = this.writers.get(id) ?? this.add(id, at);
    if (!MATTERS.test(line)) return [];
    const fields = fieldsOf(line);
    writer.leftAt = fields.message === 'disposing all instances' ? at : null;
    if (fields.message === 'creating instance') writer.folder ??= fields.directory ?? null;
    if (fields.message === 'asking' && fields.permission)
      writer.asks = [...writer.asks.slice(1 - KEPT_ASKS), { at, permission: fields.permission }];
    const sessionId = fields['session.id'] ?? (fields.message === 'created' ? fields.id : undefined);
    if (!sessionId) return writer.sessions;

    const session = this.sessions.get(sessionId) ?? { writer, writers: new Set(), limit: null, retriedAt: null };
    this.sessions.set(sessionId, session);
    session.writer = writer;
    session.writers.add(writer);
    writer.sessions.delete(sessionId);
    writer.sessions.add(sessionId);
    if (fields.message === 'cancel' && session.limit) session.limit = { ...session.limit, isCancelled: true };
    // A small request asks for a title, beside the turn.
    if (fields.small === 'false') {
      const text = fields.message === 'stream error' ? (fields['error.error'] ?? '').replace(/^\w+Error: /, '') : '';
      if (session.limit) session.retriedAt = at;
      session.limit = namesLimit(text) ? { at, text } : null;
    }
    return [sessionId];
  }

  private add(id: string, openedAt: number): Writer {
    const writer = { id, openedAt, folder: null, leftAt: null, sessions: new Set<string>(), asks: [] };
    this.writers.set(id, writer);
    return writer;
  }
}
