import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claudeHistory } from '../../../src/core/providers/claude/history.ts';
import { codexHistory } from '../../../src/core/providers/codex/history.ts';
import { copilotHistory } from '../../../src/core/providers/copilot/history.ts';
import { geminiHistory } from '../../../src/core/providers/gemini/history.ts';
import { piHistory } from '../../../src/core/providers/pi/history.ts';

const odd = fc.oneof(fc.integer(), fc.double(), fc.constantFrom(null, '', '12', [], {}, true, 2 ** 60));
const oddFields = (names) => fc.record(Object.fromEntries(names.split(' ').map((name) => [name, odd])));

/** A record that has the tokens, with anything at all for each count. */
const RECORDS = {
  claude: oddFields('input_tokens output_tokens cache_read_input_tokens cache_creation iterations').map((usage) => [
    claudeHistory,
    { type: 'assistant', message: { id: 'a', usage } },
  ]),
  codex: oddFields('input_tokens output_tokens cached_input_tokens cache_write_input_tokens').map((usage) => [
    codexHistory,
    { type: 'token_usage_record', payload: { usage } },
  ]),
  copilot: oddFields('inputTokens outputTokens cacheReadTokens cacheWriteTokens accounting').map((usage) => [
    copilotHistory,
    { type: 'session.usage_record', data: { usage } },
  ]),
  gemini: oddFields('input output cached thoughts tool').map((tokens) => [
    geminiHistory,
    { type: 'gemini', id: 'a', tokens },
  ]),
  pi: oddFields('input output cacheRead cacheWrite cost').map((usage) => [
    piHistory,
    { type: 'message', message: { usage } },
  ]),
};

test.for(Object.keys(RECORDS))(
  'odd counts in a record of %s never give a fraction or less than nothing',
  (provider) => {
    fc.assert(
      fc.property(RECORDS[provider], ([reader, record]) => {
        const [{ input, output, cacheWrite, cacheRead }] = reader.responsesOf(record, {});
        expect([input, output, cacheWrite, cacheRead].filter((count) => !Number.isInteger(count) || count < 0)).toEqual(
          [],
        );
      }),
      { seed: 1 },
    );
  },
);
