import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { iso } from '../../../core/time.ts';
import { ScratchDatabase } from '../../../system/sqlite/scratch-database.ts';
import type { DemoWriter } from '../demo-writer.ts';
import { MadeUpSession, type SessionOptions } from '../jsonl/made-up-session.ts';

const SCHEMA = `
CREATE TABLE session (id text PRIMARY KEY, parent_id, directory, title, version, model, time_created, time_updated, time_archived);
CREATE TABLE message (id text PRIMARY KEY, session_id, time_created, time_updated, data);
CREATE TABLE part (id text PRIMARY KEY, message_id, session_id, time_created, time_updated, data);
CREATE TABLE todo (session_id, content, status, position);`;
const TOKENS = { input: 2500, output: 800, reasoning: 200, cache: { read: 60_000, write: 4000 } };

const databases = new Map<string, ScratchDatabase>();
let rows = 0;

/** Ids sort in the order in which they were made. */
const nextId = (kind: string): string => `${kind}_${String(++rows).padStart(12, '0')}`;

function databaseAt(path: string): ScratchDatabase {
  const known = existsSync(path) && databases.get(path);
  if (known) return known;
  const database = new ScratchDatabase(path);
  database.run(SCHEMA);
  databases.set(path, database);
  return database;
}

class MadeUpOpenCode extends MadeUpSession {
  readonly path: string;
  private readonly database: ScratchDatabase;
  private readonly writer = randomUUID().slice(0, 8);
  /** The unfinished reply, and its call. */
  private open: {
    id: string;
    created: number;
    call?: { id: string; tool: string; input: object; start: number };
  } | null = null;

  constructor(root: string, options: SessionOptions) {
    super({ id: `ses_${randomUUID().replaceAll('-', '')}`, ...options });
    this.path = join(root, 'opencode.db');
    this.database = databaseAt(this.path);
    const title = options.title ?? `New session - ${iso(this.now)}`;
    this.database.save('session', {
      id: this.id,
      directory: this.cwd,
      title,
      time_created: this.now,
      time_updated: this.now,
    });
  }

  prompt(text = 'Fix the cart total'): this {
    const id = nextId('msg');
    this.open = null;
    this.database.save('session', { id: this.id, time_updated: this.now });
    this.saveRow('message', id, { role: 'user', time: { created: this.now } });
    this.saveRow('part', nextId('prt'), { type: 'text', text }, { message_id: id });
    return this.log(`message=loop session.id=${this.id}`);
  }

  run(command: string): this {
    return this.call('bash', { command }).saveCall({ status: 'running', metadata: { output: '' } });
  }

  override askToRun(command: string): this {
    return this.log('message=asking permission=bash').call('bash', { command }).saveCall({ status: 'running' });
  }

  commandEnds(): this {
    const time = { start: this.open?.call?.start, end: this.now };
    return this.saveCall({ status: 'completed', metadata: {}, time }).complete({
      finish: 'tool-calls',
      tokens: TOKENS,
    });
  }

  ask(question: string, options: string[] = []): this {
    const questions = [{ question, options: options.map((label) => ({ label })) }];
    return this.call('question', { questions }).saveCall({ status: 'running' });
  }

  finish(text = 'That is all.'): this {
    this.open = null;
    this.saveRow('part', nextId('prt'), { type: 'text', text }, { message_id: this.saveReply().id });
    return this.complete({ finish: 'stop', tokens: TOKENS });
  }

  interrupt(): this {
    return this.complete({ error: { name: 'MessageAbortedError' } });
  }

  hitLimit(resetsAt: number): this {
    this.saveReply();
    const error = JSON.stringify(`5-hour usage limit reached. Resets in ${this.minutesUntil(resetsAt)}min.`);
    return this.log(`message="stream error" session.id=${this.id} small=false error.error=${error}`);
  }

  fail(message: string): this {
    return this.complete({ error: { name: 'APIError', data: { message, statusCode: 500 } } });
  }

  override exit(): this {
    return this.log('message="disposing all instances"');
  }

  private call(tool: string, input: object): this {
    this.saveReply().call = { id: nextId('prt'), tool, input, start: this.now };
    return this;
  }

  private saveCall(state: object): this {
    const { id, call } = this.open ?? {};
    if (!id || !call) return this;
    const whole = { input: call.input, time: { start: call.start }, ...state };
    this.saveRow('part', call.id, { type: 'tool', tool: call.tool, callID: call.id, state: whole }, { message_id: id });
    return this;
  }

  private complete(fields: object): this {
    this.saveReply(fields, this.now);
    this.open = null;
    return this;
  }

  private saveReply(fields: object = {}, completed?: number): NonNullable<MadeUpOpenCode['open']> {
    this.open ??= { id: nextId('msg'), created: this.now };
    const { id, created } = this.open;
    const model = { providerID: 'anthropic', modelID: 'claude-sonnet-4-5' };
    this.saveRow(
      'message',
      id,
      { role: 'assistant', ...model, time: { created, completed }, ...fields },
      { time_created: created },
    );
    return this.open;
  }

  private saveRow(table: string, id: string, data: object, columns: Record<string, string | number> = {}): void {
    const times = { time_created: this.now, time_updated: this.now };
    this.database.save(table, { id, session_id: this.id, ...times, data: JSON.stringify(data), ...columns });
  }

  private log(fields: string): this {
    const path = join(dirname(this.path), 'log', 'opencode.log');
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `timestamp=${iso(this.now)} level=INFO run=${this.writer} ${fields}\n`);
    return this;
  }
}

export const writeMadeUp: DemoWriter = (root, options) => new MadeUpOpenCode(root, options);
