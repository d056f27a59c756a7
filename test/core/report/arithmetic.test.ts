import { calcPrice } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { words } from '../../../src/cli/words.ts';
import { KeySet, keyOf, UNPRICED } from '../../../src/core/report/digest.ts';
import { periodEnding } from '../../../src/core/report/period.ts';
import { PriceList } from '../../../src/core/report/prices.ts';
import { ACTIVITIES } from '../../../src/core/report/report.ts';
import { Overlay } from '../../../src/core/report/stretches.ts';
import { HOUR, MINUTE } from '../../../src/core/time.ts';

test('each moment gets the first of the activities that cover it', () => {
  const stretch = fc.record({ kind: fc.constantFrom(...ACTIVITIES), from: fc.nat(60), to: fc.nat(60) });
  const kindsAt = (stretches, at) => stretches.filter(({ from, to }) => from <= at && at < to).map(({ kind }) => kind);
  fc.assert(
    fc.property(fc.array(stretch), (stretches) => {
      const overlay = new Overlay();
      for (const { kind, from, to } of stretches) overlay.add(kind, from, to);
      const flat = overlay.flatten(10, 50);
      for (let at = 0; at < 60; at++) {
        const covering = at >= 10 && at < 50 ? kindsAt(stretches, at) : [];
        expect(kindsAt(flat, at)).toEqual(ACTIVITIES.filter((kind) => covering.includes(kind)).slice(0, 1));
      }
    }),
  );
});

test.for([
  ['anthropic', 'claude-sonnet-4-5-20250929'],
  ['anthropic', 'claude-opus-4-6'],
  ['openai', 'gpt-5.5'],
  ['openai', 'gpt-5.3-codex'],
])('the cost of %s %s is that of the price library, long prompts and old prices included', ([providerId, model]) => {
  const list = new PriceList();
  const count = fc.oneof(fc.nat(150_000), fc.constantFrom(0, 200_000, 272_000));
  const at = fc.constantFrom(Date.UTC(2026, 1, 20), Date.UTC(2026, 11, 1));
  fc.assert(
    fc.property(count, count, count, count, count, at, (input, output, short, long, cacheRead, at) => {
      const cacheWrite = short + long;
      const usage = {
        input_tokens: input + cacheWrite + cacheRead,
        output_tokens: output,
        cache_write_tokens: cacheWrite,
        cache_write_1h_tokens: long,
        cache_read_tokens: cacheRead,
      };
      const expected = calcPrice(usage, model, { providerId, timestamp: new Date(at) }).total_price;
      expect(
        list.costOf({ model, vendor: providerId, input, output, cacheWrite, cacheRead, longCacheWrite: long }, at),
      ).toBeCloseTo(expected, 9);
    }),
  );
});

test('days follow the local zone through a change of the clocks', () => {
  vi.stubEnv('TZ', 'Europe/Berlin');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { edges } = periodEnding(Date.parse('2026-03-29T22:30Z'), 3);
  expect(edges[0]).toBe(Date.parse('2026-03-27T23:00Z'));
  expect(edges.slice(1).map((edge, index) => (edge - edges[index]) / HOUR)).toEqual([24, 23, 24]);
});

test('ids that are nearly alike get keys of their own', () => {
  const seen = new KeySet(200_000);
  const keys = Array.from({ length: 200_000 }, (_, index) => keyOf(`msg_${index}`));
  expect(keys.every((key) => seen.add(key))).toBe(true);
  expect(keys.some((key) => seen.add(key))).toBe(false);
});

test('figures are short', () => {
  expect([0, 999, 1234, 999_999, 5_464_753_826].map(words.roughly)).toEqual(['0', '999', '1.23K', '1M', '5.46B']);
  expect([0, 5000, 59 * MINUTE, HOUR, 50.5 * HOUR].map(words.hours)).toEqual([
    '0 min',
    '5 s',
    '59 min',
    '1 h',
    '50 h 30 min',
  ]);
});

test.for([
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 3.3],
  ['global.anthropic.claude-sonnet-4-5-20250929-v1:0', 3],
  ['arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.anthropic.claude-sonnet-4-5-20250929-v1:0', 3.3],
  ['claude-sonnet-4-5@20250929', 3],
  ['anthropic/claude-sonnet-4.5', 3],
  ['vertex_ai/Claude-Opus-4-7', 5],
  ['databricks-claude-haiku-4-5', 1],
  ['claude-opus-5-5[1m]', 4],
  ['openai/gpt-5.3-codex', 1.75],
  ['claude-opus-9-9', null],
  ['arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/a1b2c3', null],
  ['openai/gpt-oss-120b:free', null],
])('a million input tokens of %s cost %s', ([model, dollars]) => {
  const response = {
    model,
    vendor: 'anthropic',
    input: 1000,
    output: 0,
    cacheWrite: 0,
    cacheRead: 0,
    longCacheWrite: 0,
  };
  const cost = new PriceList().costOf(response, Date.UTC(2026, 11, 1));
  expect(cost).toBeCloseTo(dollars === null ? UNPRICED : dollars / 1000, 9);
});
