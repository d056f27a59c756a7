import { asFields, asList, asText, asTime, type Fields } from '../../json.ts';
import {
  asCost,
  asCount,
  type HistoryReader,
  type LineEnds,
  type Memory,
  type Response,
  type Step,
  type Subtotal,
  sumOf,
  UNKNOWN_MODEL,
  UNTIMED_STEP,
} from '../../report/reader.ts';

interface Kept extends Memory {
  /** The latest reply whose id may not be its own, and what was made of it. */
  reply?: { given: string; prompt: number; id: string; isAnswered: boolean };
}

const VENDOR = 'anthropic';
/** Requests that ran inside a reply's own, and that its usage leaves out. */
const SIDE_REQUESTS: ReadonlySet<unknown> = new Set(['advisor_message', 'compaction']);

/** A gateway may give every reply the same id. Anthropic does not, and also names the request, except through a cloud. */
const isUnique = (id: string, hasRequestId: boolean): boolean =>
  id.length >= 24 &&
  id.startsWith('msg_') &&
  (hasRequestId || id.startsWith('msg_bdrk_') || id.startsWith('msg_vrtx_'));

// Quotes inside a JSON string are escaped, so no message text can pass for these outlines.
const FLAT_FIELDS = '(?:"\\w+":(?:"[^"]*"|null|true|false),)*?';
const BOOKKEEPING =
  /^\{"type":"(?:api-request[\w-]*|file-history-[\w-]+|(?:permission-)?mode|queue-operation|last-prompt|atis-latch|tools-used)",/;
const KIND = new RegExp(
  `^\\{${FLAT_FIELDS}(?:"message":\\{(?:"model":"([\\w.-]+)",)?"id":"([\\w-]+)","type":"message","role":"assistant",(?:"model":"([\\w.-]+)",)?"content":` +
    '|("type":"user","message":\\{"role":"user","content":\\[\\{(?:"tool_use_id"|"type":"tool_result"))' +
    '|"attachment":\\{(?!"type":"(?:max_turns_reached|hook_stopped_continuation|hook_deferred_tool)")|"type":"progress",)',
);
/** A line's kind is told within this many bytes of its start, and a reply's usage within that many of its end. */
const HEAD_BYTES = 512;
const TAIL_BYTES = 2048;
const STOP_REASON = '_reason":';
const MID_TURN_USAGE =
  /(?:"tool_use"|null),(?:"stop_\w+":null,)*"usage":\{"input_tokens":(\d{1,12}),"cache_creation_input_tokens":(\d{1,12}),"cache_read_input_tokens":(\d{1,12}),(?:"cache_creation":\{[^{}]*\},)?"output_tokens":(\d{1,12})[,}]/y;
const SIDE_REQUEST = /"(?:advisor_message|compaction)"/g;
const LONG_CACHE = /_1h_input_tokens":(\d{1,12})/g;
const STAMP = /"uuid":"[\w-]+","timestamp":"([^"]+)"/g;

function matchFrom(pattern: RegExp, line: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(line);
}

// Each text that is searched for begins with a rare character, which makes the search several times faster.
function midTurnReply(line: string, id: string, model: string): Step | 'parse' {
  const stop = line.indexOf(STOP_REASON) + STOP_REASON.length;
  const usage = matchFrom(MID_TURN_USAGE, line, stop);
  // A second stop reason means that the first was part of a tool's input, or of a torn line.
  if (!usage || !line.endsWith('}') || line.includes(STOP_REASON, stop)) return 'parse';
  const rest = MID_TURN_USAGE.lastIndex;
  if (!isUnique(id, line.includes('Id":"req_', rest)) || line.includes('USD":', rest)) return 'parse';
  if (line.includes('[{', rest) && matchFrom(SIDE_REQUEST, line, rest)) return 'parse';
  const at = asTime(matchFrom(STAMP, line, rest)?.[1]);
  if (at === null) return 'parse';
  const response = {
    id,
    at,
    model,
    vendor: VENDOR,
    input: Number(usage[1]),
    output: Number(usage[4]),
    cacheWrite: Number(usage[2]),
    cacheRead: Number(usage[3]),
    longCacheWrite: Number(matchFrom(LONG_CACHE, line, stop)?.[1] ?? 0),
    cost: null,
  };
  return { at, response };
}

function skim(ends: LineEnds, memory: Kept): Step | 'skip' | 'parse' {
  const line = ends.head(HEAD_BYTES);
  if (BOOKKEEPING.test(line)) return 'skip';
  const kind = KIND.exec(line);
  if (!kind) return 'parse';
  const id = kind[2];
  if (id) return midTurnReply(ends.tail(TAIL_BYTES), id, kind[1] ?? kind[3] ?? UNKNOWN_MODEL);
  if (kind[4] && memory.reply) memory.reply.isAnswered = true;
  return kind[4] ? UNTIMED_STEP : 'skip';
}

/** The same for each line of a reply and for each copy of it, and for no other reply. */
function replyId(record: Fields, given: string, prompt: number, memory: Kept): string {
  const requestId = asText(record.requestId);
  if (isUnique(given, requestId?.startsWith('req_') === true)) return given;
  const request = asText(record.requestRef) ?? requestId;
  if (request) return `${given} ${request}`;
  // A tool's result can come between the lines of one reply, but those all count the same prompt.
  const { reply } = memory;
  const goesOn = reply?.given === given && (!reply.isAnswered || reply.prompt === prompt);
  const id = goesOn ? reply.id : `${given} ${asText(record.timestamp)} ${prompt}`;
  memory.reply = { given, prompt, id, isAnswered: false };
  return id;
}

const responseFrom = (usage: Fields, model: unknown, at: number | null): Response => ({
  id: '',
  at,
  model: asText(model) ?? UNKNOWN_MODEL,
  vendor: VENDOR,
  input: asCount(usage.input_tokens),
  output: asCount(usage.output_tokens),
  cacheWrite: asCount(usage.cache_creation_input_tokens),
  cacheRead: asCount(usage.cache_read_input_tokens),
  longCacheWrite: asCount(asFields(usage.cache_creation).ephemeral_1h_input_tokens),
  cost: null,
});

function responsesOf(record: Fields, memory: Kept): Response[] {
  if (record.isSidechain === true) memory.parent ??= asText(record.sessionId) ?? undefined;
  if (record.type === 'user' && memory.reply) {
    if (asFields(asList(asFields(record.message).content)[0]).type === 'tool_result') memory.reply.isAnswered = true;
    else memory.reply = undefined;
  }
  if (record.type !== 'assistant') return [];
  const message = asFields(record.message);
  const given = asText(message.id) ?? asText(record.uuid);
  if (given === null) return [];
  const usage = asFields(message.usage);
  const reply = responseFrom(usage, message.model, asTime(record.timestamp));
  reply.id = replyId(record, given, sumOf(reply) - reply.output, memory);
  reply.cost = asCost(record.costUSD);
  const sideRequests = asList(usage.iterations)
    .map(asFields)
    .filter(({ type }) => SIDE_REQUESTS.has(type))
    .map((side, index) => ({
      ...responseFrom(side, side.model ?? message.model, reply.at),
      id: `${reply.id} ${index}`,
    }));
  return [reply, ...sideRequests];
}

/** The CLI writes these as it exits. For a model that it does not know, it guesses, and says only that it did. */
function subtotalsOf(record: Fields): Subtotal[] {
  if (record.type !== 'cost-state' || record.hasUnknownModelCost === true) return [];
  return Object.entries(asFields(record.modelUsage)).flatMap(([model, value]) => {
    const usage = asFields(value);
    const tokens = {
      input: asCount(usage.inputTokens),
      output: asCount(usage.outputTokens),
      cacheWrite: asCount(usage.cacheCreationInputTokens),
      cacheRead: asCount(usage.cacheReadInputTokens),
    };
    const cost = asCost(usage.costUSD);
    return cost === null || sumOf(tokens) === 0 ? [] : { ...tokens, model, cost, from: asTime(record.startTime) ?? 0 };
  });
}

export const claudeHistory: HistoryReader<Kept> = {
  skim,
  responsesOf,
  subtotalsOf,
  approvedCall: (record) => (record.type === 'call-started' ? asText(record.toolUseId) : null),
};
