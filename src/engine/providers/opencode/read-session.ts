import { asLine, asText, type Fields } from '../../../core/json.ts';
import { opencodeAdapter } from '../../../core/providers/opencode/adapter.ts';
import type { LoggedSession } from '../../../core/providers/opencode/log.ts';
import { recordsOf } from '../../../core/providers/opencode/messages.ts';
import { type Folded, fold } from '../../../core/state/session-reading.ts';
import { todosOf } from '../../../core/state/tool-input.ts';
import type { Query } from '../../../system/sqlite/database.ts';
import { messagesWhere } from './database.ts';

const LAST_MESSAGES = 4;
const NEWEST_FIRST = 'ORDER BY time_created DESC, id DESC';
const LAST_PROMPT = `session_id = ? AND time_created < ? AND iif(json_valid(data), data ->> 'role', '') = 'user' ${NEWEST_FIRST} LIMIT 1`;
/** Stands in until the model has given a title. */
const PLACEHOLDER = /^(New|Child) session - \d{4}-/;

export interface StoredSession {
  row: Fields;
  /** Its last few, and the prompt that they answer. */
  messages: Fields[];
  todos: Fields[];
}

export async function readSession(query: Query, id: string): Promise<StoredSession | null> {
  const columns = 'parent_id, directory, title, version, time_updated, time_archived';
  const [row] = await query(`SELECT ${columns} FROM session WHERE id = ?`, id);
  if (!row) return null;
  const last = (await messagesWhere(query, `session_id = ? ${NEWEST_FIRST} LIMIT ${LAST_MESSAGES}`, id)).reverse();
  const [first] = last;
  const prompt =
    first?.role === 'assistant' ? await messagesWhere(query, LAST_PROMPT, id, Number(first.createdAt)) : [];
  const todos = await query('SELECT content, status FROM todo WHERE session_id = ? ORDER BY position', id);
  return { row, messages: [...prompt, ...last], todos };
}

export function foldSession({ row, messages, todos }: StoredSession, logged: LoggedSession | undefined): Folded {
  const title = asLine(row.title);
  const facts = {
    cwd: asText(row.directory),
    parent: asText(row.parent_id),
    version: asText(row.version),
    generatedTitle: PLACEHOLDER.test(title ?? '') ? null : title,
  };
  const folded: Folded = { turn: null, facts, usage: null };
  for (const record of recordsOf(messages, logged)) {
    const stamp = { key: opencodeAdapter.idOf(record) ?? '', at: opencodeAdapter.timeOf(record) ?? 0 };
    for (const event of opencodeAdapter.eventsOf(record, false)) fold(folded, event, stamp);
  }
  for (const event of todosOf(todos, 'content')) fold(folded, event, { key: '', at: 0 });
  return folded;
}
