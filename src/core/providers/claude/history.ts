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
const FLAT_FIELDS = '(?:"\\w+":(?:"[^"]*"|null|true|false),)*?';
const BOOKKEEPING =
  /^\{"type":"(?:api-request[\w-]*|file-history-[\w-]+|(?:permission-)?mode|queue-operation|last-prompt|atis-latch|tools-used)",/;
const KIND = new RegExp(
  `^\\{${FLAT_FIELDS}(?:"message":\\{(?:"model":"([\\w.-]+)",)?"id":"([\\w-]+)","type":"message","role":"assistant",(?:"model":"([\\w.-]+)",)?"content":` +
    '|("type":"user","message":\\{"role":"user","content":\\[\\{(?:"tool_use_id"|"type":"tool_result"))' +
    '|"attachment":\\{|"type":"progress",)',
);
const STOP_REASON = '_reason":';
const MID_TURN_USAGE =
  /(?:"tool_use"|null),(?:"stop_\w+":null,)*"usage":\{"input_tokens":(\d{1,12}),"cache_creation_input_tokens":(\d{1,12}),"cache_read_input_tokens":(\d{1,12}),(?:"cache_creation":\{[^{}]*\},)?"output_tokens":(\d{1,12})[,}]/y;
const LONG_CACHE = /_1h_input_tokens":(\d{1,12})/g;
const STAMP = /"uuid":"[\w-]+","timestamp":"([^"]+)"/g;

function matchFrom(pattern: RegExp, line: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(line);
}

function midTurnReply(line: string, from: number, id: string, model: string): Step | 'parse' {
  const stop = line.indexOf(STOP_REASON, from) + STOP_REASON.length;
  const usage = matchFrom(MID_TURN_USAGE, line, stop);
  // A second stop reason means that the first was part of a tool's input, or of a torn line.
  if (!usage || !line.endsWith('}') || line.includes(STOP_REASON, stop)) return 'parse';
  const at = asTime(matchFrom(STAMP, line, MID_TURN_USAGE.lastIndex)?.[1]);
  if (at === null) return 'parse';
  const response = {
    id,
    at,
    model,
    input: Number(usage[1]),
    output: Number(usage[4]),
    cacheWrite: Number(usage[2]),
    cacheRead: Number(usage[3]),
    longCacheWrite: Number(matchFrom(LONG_CACHE, line, stop)?.[1] ?? 0),
  };
  return { at, response };
}

function skim(line: string): Step | 'skip' | 'parse' {
  if (BOOKKEEPING.test(line)) return 'skip';
  const kind = KIND.exec(line);
  if (!kind) return 'parse';
  const id = kind[2];
  if (id) return midTurnReply(line, kind[0].length, id, kind[1] ?? kind[3] ?? UNKNOWN_MODEL);
  return kind[4] ? UNTIMED_STEP : 'skip';
}

function responseOf(record: Fields, memory: Memory): Response | null {
  if (record.isSidechain === true) memory.parent ??= asText(record.sessionId) ?? undefined;
  if (record.type !== 'assistant') return null;
  const message = asFields(record.message);
  const usage = asFields(message.usage);
  const id = asText(message.id) ?? asText(record.uuid);
  if (id === null) return null;
  return {
    id,
    at: asTime(record.timestamp),
    model: asText(message.model) ?? UNKNOWN_MODEL,
    input: asCount(usage.input_tokens),
    output: asCount(usage.output_tokens),
    cacheWrite: asCount(usage.cache_creation_input_tokens),
    cacheRead: asCount(usage.cache_read_input_tokens),
    longCacheWrite: asCount(asFields(usage.cache_creation).ephemeral_1h_input_tokens),
  };
}

export const claudeHistory: HistoryReader = {
  vendor: 'anthropic',
  skim,
  responseOf,
  approvedCall: (record) => (record.type === 'call-started' ? asText(record.toolUseId) : null),
};
