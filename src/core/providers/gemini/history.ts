import { asFields, asText, asTime, type Fields } from '../../json.ts';
import { asCount, type HistoryReader, type Response, UNKNOWN_MODEL } from '../../report/reader.ts';

/** A reply is written again under its id whenever one of its calls changes. */
function responsesOf(record: Fields): Response[] {
  const id = asText(record.id);
  if (record.type !== 'gemini' || id === null) return [];
  const { input, cached, output, thoughts, tool } = asFields(record.tokens);
  return [
    {
      id,
      at: asTime(record.timestamp),
      model: asText(record.model) ?? UNKNOWN_MODEL,
      vendor: 'google',
      // Gemini counts cached tokens as part of the input, and what its own tools fetched apart from it.
      input: Math.max(0, asCount(input) - asCount(cached)) + asCount(tool),
      output: asCount(output) + asCount(thoughts),
      cacheWrite: 0,
      cacheRead: asCount(cached),
      longCacheWrite: 0,
      cost: null,
    },
  ];
}

export const geminiHistory: HistoryReader = { responsesOf };
