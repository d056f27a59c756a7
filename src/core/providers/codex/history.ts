import { asFields, asText, asTime, type Fields } from '../../json.ts';
import {
  asCount,
  type HistoryReader,
  type LineEnds,
  type Memory,
  type Response,
  type Step,
  UNKNOWN_MODEL,
  UNTIMED_STEP,
} from '../../report/reader.ts';
import { SECOND } from '../../time.ts';

interface Kept extends Memory {
  thread?: string;
  turn?: string;
  model?: string;
  /** The running total at the last count. */
  total?: number;
  /** Each response has a record of its own, so the running total is not needed. */
  itemized?: boolean;
  /** When the parent's history was copied into this file. */
  copiedAt?: number;
}

/** A copy is written in one go, sooner than any model could answer. */
const COPYING = SECOND;
/** A gateway may give every response the same id. OpenAI's are long and random. */
const UNIQUE_ID = /^resp_[\w-]{24,}$/;

// Quotes inside a JSON string are escaped, so no message text can pass for these outlines.
const KIND = new RegExp(
  '^\\{"timestamp":"([^"]+)",(?:"ordinal":\\d+,)?"type":"(?:' +
    'response_item","payload":\\{"type":"(reasoning|(?:function|custom_tool)_call(?:_output)?|message)"' +
    '|event_msg","payload":\\{"type":"(token_count)"' +
    '|token_usage_record","payload":\\{(?:"\\w+":"[\\w-]*",)*?"response_id":"([\\w-]+)","model":"([\\w.-]+)","usage":\\{' +
    '"input_tokens":(\\d{1,12}),"cached_input_tokens":(\\d{1,12}),(?:"cache_write_input_tokens":(\\d{1,12}),)?"output_tokens":(\\d{1,12}),' +
    '|world_state")',
);
const HEAD_BYTES = 640;
const TIME_ORDERED_ID = /^[\da-f]{8}-[\da-f]{4}-7/;

/** Codex counts cached tokens as part of the input. */
function responseFrom(id: string, time: unknown, model: string | undefined, usage: Fields): Response {
  const cacheRead = asCount(usage.cached_input_tokens);
  const cacheWrite = asCount(usage.cache_write_input_tokens);
  const input = Math.max(0, asCount(usage.input_tokens) - cacheRead - cacheWrite);
  const output = asCount(usage.output_tokens);
  return {
    id,
    at: asTime(time),
    model: model ?? UNKNOWN_MODEL,
    vendor: 'openai',
    input,
    output,
    cacheWrite,
    cacheRead,
    longCacheWrite: 0,
    cost: null,
  };
}

function skim(line: LineEnds, memory: Kept): Step | 'skip' | 'parse' {
  const kind = KIND.exec(line.head(HEAD_BYTES));
  if (!kind) return 'parse';
  const { 1: time, 2: item, 3: count, 4: id, 5: model } = kind;
  if (count) return memory.itemized ? UNTIMED_STEP : 'parse';
  // A message may be text that the CLI added, which is no progress.
  if (item) return item === 'message' ? UNTIMED_STEP : { at: asTime(time), response: null };
  if (!id) return 'skip';
  if (line.tail(2) !== '}}' || !UNIQUE_ID.test(id)) return 'parse';
  memory.itemized = true;
  const usage = {
    input_tokens: Number(kind[6]),
    cached_input_tokens: Number(kind[7]),
    cache_write_input_tokens: Number(kind[8] ?? 0),
    output_tokens: Number(kind[9]),
  };
  return { at: null, response: responseFrom(id, time, model, usage) };
}

/** Older releases copy the parent's turns into a fork under new times. Such a turn's id is older than the thread's. */
function isInherited({ thread = '', turn = '', copiedAt }: Kept, at: number | null): boolean {
  if (TIME_ORDERED_ID.test(thread) && TIME_ORDERED_ID.test(turn)) return turn < thread;
  return copiedAt !== undefined && (at ?? 0) - copiedAt < COPYING;
}

const totalOf = (usage: unknown): number =>
  asCount(asFields(usage).input_tokens) + asCount(asFields(usage).output_tokens);

/** Older releases write only a running total, and repeat it. */
function fromRunningTotal(record: Fields, info: Fields, memory: Kept): Response[] {
  const total = totalOf(info.total_token_usage);
  if (total === 0 || total === memory.total) return [];
  memory.total = total;
  if (isInherited(memory, asTime(record.timestamp))) return [];
  const id = `${memory.turn ?? `${memory.thread} ${asText(record.timestamp)}`} ${total}`;
  return [responseFrom(id, record.timestamp, memory.model, asFields(info.last_token_usage))];
}

function responseId(record: Fields, payload: Fields, memory: Kept): string {
  const given = asText(payload.response_id);
  if (given && UNIQUE_ID.test(given)) return given;
  const turn = asText(payload.turn_id) ?? memory.turn;
  return `${given} ${turn} ${totalOf(payload.thread_token_usage) || asText(record.timestamp)}`;
}

function responsesOf(record: Fields, memory: Kept): Response[] {
  const payload = asFields(record.payload);
  switch (record.type === 'event_msg' ? payload.type : record.type) {
    case 'session_meta':
      memory.thread ??= asText(payload.id) ?? undefined;
      if (payload.id !== memory.thread) memory.copiedAt = asTime(record.timestamp) ?? undefined;
      // A fork or a rewind opens with a running total that its own file did not spend.
      if (payload.history_base) memory.itemized = true;
      return [];
    case 'task_started':
    case 'turn_started':
      memory.turn = asText(payload.turn_id) ?? undefined;
      return [];
    case 'turn_context':
      memory.model = asText(payload.model) ?? memory.model;
      memory.turn = asText(payload.turn_id) ?? memory.turn;
      return [];
    case 'token_usage_record': {
      memory.itemized = true;
      const model = asText(payload.model) ?? memory.model;
      return [responseFrom(responseId(record, payload, memory), record.timestamp, model, asFields(payload.usage))];
    }
    case 'token_count':
      return memory.itemized ? [] : fromRunningTotal(record, asFields(payload.info), memory);
    default:
      return [];
  }
}

export const codexHistory: HistoryReader<Kept> = { skim, responsesOf };
