import { asFields, asText, asTime, type Fields } from '../../json.ts';
import { asCost, asCount, type HistoryReader, type Memory, type Response, UNKNOWN_MODEL } from '../../report/reader.ts';

interface Kept extends Memory {
  /** Those of the last reply. A summary's record names neither. */
  model?: string;
  vendor?: string;
}

/** A line's own id is too short to be unique beyond its file. A clone keeps both the id and the time. */
export const lineIdOf = ({ id, timestamp }: Fields): string => `${asText(id)} ${asText(timestamp)}`;

function responsesOf(record: Fields, memory: Kept): Response[] {
  const spender = record.type === 'message' ? asFields(record.message) : record;
  const model = asText(spender.model) ?? memory.model;
  const vendor = asText(spender.provider) ?? memory.vendor;
  if (spender.role === 'assistant') Object.assign(memory, { model, vendor });
  if (!spender.usage) return [];
  const usage = asFields(spender.usage);
  return [
    {
      id: lineIdOf(record),
      at: asTime(record.timestamp),
      model: model ?? UNKNOWN_MODEL,
      vendor: vendor ?? null,
      input: asCount(usage.input),
      output: asCount(usage.output),
      cacheWrite: asCount(usage.cacheWrite),
      cacheRead: asCount(usage.cacheRead),
      longCacheWrite: 0,
      cost: asCost(asFields(usage.cost).total),
    },
  ];
}

export const piHistory: HistoryReader<Kept> = { responsesOf };
