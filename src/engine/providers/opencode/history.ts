import { asNumber, type Fields } from '../../../core/json.ts';
import { causeOf } from '../../../core/messages/message.ts';
import { opencodeAdapter } from '../../../core/providers/opencode/adapter.ts';
import { digestMessages } from '../../../core/providers/opencode/history.ts';
import type { Transcript } from '../../../core/report/sessions.ts';
import type { Source } from '../../../core/snapshot.ts';
import type { Facts } from '../../../core/state/events.ts';
import { SECOND } from '../../../core/time.ts';
import { statOf } from '../../../system/files.ts';
import type { Database, Query } from '../../../system/sqlite/database.ts';
import type { History } from '../history.ts';
import { databasePathOf, messagesWhere, openDatabase } from './database.ts';
import { foldSession } from './read-session.ts';

/** Reading a message with its parts takes about as long as this many bytes of a transcript file. */
const BYTES_PER_MESSAGE = 50_000;
/** A long read is more likely to be run again because a writer got in its way. */
const MESSAGES_PER_READ = 200;

/** A session's own time does not move with its messages. Only the last reply and the prompts queued after it change in place. */
const SESSIONS = `SELECT id, parent_id, time_created, (SELECT count(*) FROM message WHERE session_id = session.id) AS messages,
  (SELECT max(max(time_updated, coalesce((SELECT max(time_updated) FROM part WHERE message_id = last.id), 0)))
    FROM (SELECT id, time_updated FROM message WHERE session_id = session.id ORDER BY time_created DESC LIMIT 2) AS last) AS changed
  FROM session`;
const MESSAGES_AFTER = 'session_id = ? AND (time_created, id) > (?, ?) ORDER BY time_created, id LIMIT ? OFFSET ?';

const databases = new Map<string, Database>();

function read<Result>(source: Source, work: (query: Query) => Promise<Result>): Promise<Result> {
  const path = databasePathOf(source);
  const database = databases.get(path) ?? openDatabase(source);
  databases.set(path, database);
  return database.read(work);
}

function transcriptOf(source: Source, path: string, row: Fields): Transcript {
  const changedAt = asNumber(row.changed) ?? 0;
  return {
    source,
    id: String(row.id),
    path: `${path}#${row.id}`,
    isSubagent: Boolean(row.parent_id),
    createdAt: asNumber(row.time_created) ?? 0,
    modifiedAt: changedAt,
    size: Number(row.messages) * BYTES_PER_MESSAGE,
    changedAt,
  };
}

async function factsOf({ source, id }: Transcript): Promise<Partial<Facts>> {
  const [row = {}] = await read(source, (query) =>
    query('SELECT parent_id, directory, title FROM session WHERE id = ?', id),
  );
  return foldSession({ row, messages: [], todos: [] }, undefined).facts;
}

/** A fork begins with copies of messages, under new ids but with their old times. */
const beforeOwnMessages = ({ createdAt }: Transcript): [number, string] => [createdAt - SECOND, ''];

async function messagesOf(transcript: Transcript, onBytes: (count: number) => void): Promise<Fields[]> {
  const messages: Fields[] = [];
  const { source, id } = transcript;
  let after = beforeOwnMessages(transcript);
  for (;;) {
    const next = await read(source, (query) =>
      messagesWhere(query, MESSAGES_AFTER, id, ...after, MESSAGES_PER_READ, 0),
    );
    messages.push(...next);
    onBytes(next.length * BYTES_PER_MESSAGE);
    const last = next[MESSAGES_PER_READ - 1];
    if (!last) return messages;
    after = [Number(last.createdAt), String(last.id)];
  }
}

export const opencodeHistory: History = {
  async list(source) {
    const path = databasePathOf(source);
    try {
      const rows = statOf(path) ? await read(source, (query) => query(SESSIONS)) : [];
      return { transcripts: rows.map((row) => transcriptOf(source, path, row)), problems: [] };
    } catch (error) {
      return {
        transcripts: [],
        problems: [{ subject: path, message: { code: 'cannot-read', cause: causeOf(error) } }],
      };
    }
  },
  /** Messages can be changed and taken back, so a session that has changed is read whole. */
  async digest(transcript, _earlier, onBytes) {
    const { DigestBuilder } = await import('../../../core/report/digest-builder.ts');
    const builder = new DigestBuilder();
    const { cwd, parent } = await factsOf(transcript);
    builder.addFacts([{ kind: 'facts', facts: { cwd, parent } }], -1);
    digestMessages(builder, await messagesOf(transcript, onBytes));
    const { size, changedAt } = transcript;
    return { size, changedAt, digest: (await builder.finish(null)).digest, bookmark: new Uint8Array() };
  },
  async eventsAt(transcript, place) {
    const messages = await read(transcript.source, (query) =>
      messagesWhere(query, MESSAGES_AFTER, transcript.id, ...beforeOwnMessages(transcript), 1, place),
    );
    return messages.flatMap((message) => opencodeAdapter.eventsOf(message, false));
  },
  titleOf: async (transcript) => (await factsOf(transcript)).generatedTitle ?? null,
};
