import { join, resolve } from 'node:path';
import { asNumber, asText, type Fields, parseFields } from '../../../core/json.ts';
import type { Source } from '../../../core/snapshot.ts';
import { namesIn, statOf } from '../../../system/files.ts';
import { Database, type Query } from '../../../system/sqlite/database.ts';
import { variableFor } from '../root-variable.ts';
import { opencodeRoot } from './root.ts';

/** Other tables hold the user's credentials. */
const TABLES = ['session', 'message', 'part', 'todo'];
const USUAL_NAME = 'opencode.db';
const PREVIEW_NAME = /^opencode-[\w.-]+\.db$/;

/** Outputs, attachments and diffs can be huge, and are left in the database. */
const MESSAGES = `SELECT id, time_created, time_updated,
  iif(json_valid(data), json_remove(data, '$.summary.diffs', '$.system', '$.error.data.responseBody'), '{}') AS data FROM message`;
const PARTS = `SELECT time_updated, CASE WHEN NOT json_valid(data) THEN '{}' WHEN data ->> 'type' = 'reasoning' THEN '{"type":"reasoning"}'
  ELSE json_replace(json_remove(data, '$.state.output', '$.state.attachments', '$.url'), '$.state.metadata', 1) END AS data
  FROM part WHERE message_id = ? ORDER BY id`;

export function databasePathOf(source: Source): string {
  const { root } = source;
  const named = variableFor(source, opencodeRoot, 'OPENCODE_DB');
  if (named) return resolve(root, named);
  const usual = join(root, USUAL_NAME);
  const preview = statOf(usual) ? undefined : namesIn(root)?.find((name) => PREVIEW_NAME.test(name));
  return preview ? join(root, preview) : usual;
}

export const openDatabase = (source: Source): Database => new Database(databasePathOf(source), TABLES);

/** The messages that `clauses` pick, each with its parts, as the adapter takes them. */
export async function messagesWhere(query: Query, clauses: string, ...values: (string | number)[]): Promise<Fields[]> {
  const dataOf = (row: Fields): Fields => parseFields(asText(row.data) ?? '') ?? {};
  const messages: Fields[] = [];
  for (const row of await query(`${MESSAGES} WHERE ${clauses}`, ...values)) {
    const parts = await query(PARTS, String(row.id));
    const updatedAt = Math.max(...[row, ...parts].map(({ time_updated }) => asNumber(time_updated) ?? 0));
    messages.push({ ...dataOf(row), id: row.id, createdAt: row.time_created, updatedAt, parts: parts.map(dataOf) });
  }
  return messages;
}
