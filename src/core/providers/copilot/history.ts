import { asFields, asText, asTime, type Fields } from '../../json.ts';
import {
  asCount,
  type HistoryReader,
  type Memory,
  type Response,
  type Tokens,
  UNKNOWN_MODEL,
} from '../../report/reader.ts';

interface Kept extends Memory {
  /** Each response has a record of its own. */
  itemized?: boolean;
  /** Until then: each model's totals at the last exit, and the output that its messages have counted since. */
  totals?: Record<string, Tokens>;
  outputs?: Record<string, number>;
  model?: string;
  /** When each subagent at work last wrote. */
  subagents?: Record<string, number>;
}

const KINDS = ['input', 'output', 'cacheWrite', 'cacheRead'] as const;

/** Copilot counts cached tokens as part of the input. */
function tokensOf(usage: Fields): Tokens {
  const cacheRead = asCount(usage.cacheReadTokens);
  const cacheWrite = asCount(usage.cacheWriteTokens);
  const input = Math.max(0, asCount(usage.inputTokens) - cacheRead - cacheWrite);
  return { input, output: asCount(usage.outputTokens), cacheWrite, cacheRead };
}

/** The `cost` that Copilot records is in premium requests, not dollars. */
const responseOf = (id: string, record: Fields, model: string, tokens: Tokens, isOwnKey = false): Response => ({
  ...tokens,
  id,
  at: asTime(record.timestamp),
  model,
  vendor: isOwnKey ? null : 'github-copilot',
  longCacheWrite: 0,
  cost: null,
});

function itemizedResponse(record: Fields, usage: Fields): Response {
  const { usageId, sourceSessionId, sequence } = asFields(usage.accounting);
  // The first is the server's id, which a gateway may reuse.
  const id = `${usageId ?? record.id} ${sourceSessionId} ${sequence}`;
  return responseOf(id, record, asText(usage.model) ?? UNKNOWN_MODEL, tokensOf(usage), usage.isByok === true);
}

/** Older releases give each message's output, and the rest only in totals as they exit. */
function remainders(record: Fields, metrics: Fields, memory: Kept): Response[] {
  const { totals = {}, outputs = {} } = memory;
  Object.assign(memory, { totals, outputs: {} });
  return Object.entries(metrics).map(([model, value]) => {
    const total = tokensOf(asFields(asFields(value).usage));
    const before = totals[model];
    const rest = { ...total };
    // Totals that have fallen began again when the session was resumed.
    if (before && KINDS.every((kind) => total[kind] >= before[kind]))
      for (const kind of KINDS) rest[kind] -= before[kind];
    rest.output = Math.max(0, rest.output - asCount(outputs[model]));
    totals[model] = total;
    return responseOf(`${record.id} ${model}`, record, model, rest);
  });
}

function responsesOf(record: Fields, memory: Kept): Response[] {
  const data = asFields(record.data);
  if (record.type === 'session.usage_record') {
    memory.itemized = true;
    return [itemizedResponse(record, asFields(data.usage))];
  }
  if (memory.itemized) return [];
  if (record.type === 'session.shutdown') return remainders(record, asFields(data.modelMetrics), memory);
  memory.model = asText(data.model) ?? asText(data.newModel) ?? asText(data.selectedModel) ?? memory.model;
  if (record.type !== 'assistant.message') return [];
  const { model = UNKNOWN_MODEL, outputs = {} } = memory;
  const tokens = tokensOf({ outputTokens: data.outputTokens });
  memory.outputs = { ...outputs, [model]: asCount(outputs[model]) + tokens.output };
  return [responseOf(String(record.id), record, model, tokens)];
}

/** Subagents write into their session's file, and can outlast its answer. */
function workBeside({ type, agentId, timestamp }: Fields, memory: Kept): { from: number; to: number } | null {
  const [agent, to] = [asText(agentId), asTime(timestamp)];
  if (agent === null || to === null) return null;
  const { [agent]: from, ...others } = memory.subagents ?? {};
  const pauses = type === 'subagent.completed' || type === 'subagent.failed' || type === 'permission.requested';
  memory.subagents = pauses ? others : { ...others, [agent]: to };
  return from === undefined || type === 'permission.completed' ? null : { from, to };
}

export const copilotHistory: HistoryReader<Kept> = { responsesOf, workBeside };
