import { asFields, asText, asTime, type Fields } from '../../json.ts';
import {
  asCount,
  type HistoryReader,
  type Memory,
  type Response,
  type Step,
  UNKNOWN_MODEL,
  UNTIMED_STEP,
} from '../../report/reader.ts';

// Quotes inside a JSON string are escaped, so no message text can pass for these outlines.
const KIND = new RegExp(
  '^\\{"timestamp":"([^"]+)",(?:"ordinal":\\d+,)?"type":"(?:' +
    'response_item","payload":\\{"type":"(reasoning|(?:function|custom_tool)_call(?:_output)?|message)"' +
    '|event_msg","payload":\\{"type":"(token_count)"' +
    '|token_usage_record","payload":\\{(?:"\\w+":"[\\w-]*",)*?"response_id":"([\\w-]+)","model":"([\\w.-]+)","usage":\\{' +
    '"input_tokens":(\\d{1,12}),"cached_input_tokens":(\\d{1,12}),(?:"cache_write_input_tokens":(\\d{1,12}),)?"output_tokens":(\\d{1,12}),' +
    '|world_state")',
);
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
    input,
    output,
    cacheWrite,
    cacheRead,
    longCacheWrite: 0,
  };
}

function skim(line: string, memory: Memory): Step | 'skip' | 'parse' {
  const kind = KIND.exec(line);
  if (!kind) return 'parse';
  const { 1: time, 2: item, 3: count, 4: id, 5: model } = kind;
  if (count) return memory.itemized ? UNTIMED_STEP : 'parse';
  // A message may be text that the CLI added, which is no progress.
  if (item) return item === 'message' ? UNTIMED_STEP : { at: asTime(time), response: null };
  if (!id) return 'skip';
  if (!line.endsWith('}}')) return 'parse';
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
const isInherited = ({ thread = '', turn = '' }: Memory): boolean =>
  TIME_ORDERED_ID.test(thread) && TIME_ORDERED_ID.test(turn) && turn < thread;

/** Older releases write only a running total, and repeat it. */
function fromRunningTotal(record: Fields, info: Fields, memory: Memory): Response | null {
  const sum = asFields(info.total_token_usage);
  const total = asCount(sum.input_tokens) + asCount(sum.output_tokens);
  if (total === 0 || total === memory.total) return null;
  memory.total = total;
  if (isInherited(memory)) return null;
  const id = `${memory.turn ?? `${memory.thread} ${asText(record.timestamp)}`} ${total}`;
  return responseFrom(id, record.timestamp, memory.model, asFields(info.last_token_usage));
}

function responseOf(record: Fields, memory: Memory): Response | null {
  const payload = asFields(record.payload);
  switch (record.type) {
    case 'session_meta':
      memory.thread ??= asText(payload.id) ?? undefined;
      // A fork or a rewind opens with a running total that its own file did not spend.
      if (payload.history_base) memory.itemized = true;
      return null;
    case 'turn_context':
      memory.model = asText(payload.model) ?? memory.model;
      memory.turn = asText(payload.turn_id) ?? undefined;
      return null;
    case 'token_usage_record': {
      memory.itemized = true;
      const id = asText(payload.response_id) ?? `${memory.thread} ${asText(record.timestamp)}`;
      return responseFrom(id, record.timestamp, asText(payload.model) ?? memory.model, asFields(payload.usage));
    }
    default:
      return payload.type === 'token_count' && !memory.itemized
        ? fromRunningTotal(record, asFields(payload.info), memory)
        : null;
  }
}

export const codexHistory: HistoryReader = { vendor: 'openai', skim, responseOf, approvedCall: () => null };
