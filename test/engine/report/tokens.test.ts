import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { iso } from '../../../src/core/time.ts';
import { formatCost } from '../../../src/ui/report/words.ts';
import { historyHome, minutes, time } from '../../support/history.ts';

const reply = (id, output, fields = {}) => ({
  type: 'assistant',
  timestamp: iso(time('09:00')),
  message: { id, model: 'claude-haiku-4-5', usage: { input_tokens: 1000, output_tokens: output }, ...fields },
});
const event = (clock, type, payload) => ({ timestamp: iso(time(clock)), type, payload });
const runningTotal = (clock, total) =>
  event(clock, 'event_msg', {
    type: 'token_count',
    info: {
      total_token_usage: { input_tokens: total * 100, output_tokens: total * 10 },
      last_token_usage: { input_tokens: 100, cached_input_tokens: 60, output_tokens: 10 },
    },
  });

test('input leaves out cached tokens for both providers', async () => {
  const home = historyHome();
  home.turn(home.claude(), '09:00', '09:01');
  home.turn(home.codex(), '09:00', '09:01');
  expect((await home.report()).tokens).toEqual({
    claude: { input: 900, output: 1400, cacheWrite: 6000, cacheRead: 80_000 },
    codex: { input: 8000, output: 1800, cacheWrite: 0, cacheRead: 52_000 },
  });
});

test('the lines of one reply count once, at its final size', async () => {
  const home = historyHome();
  home.claude().prompt().write(reply('one', 2)).write(reply('one', 300));
  expect((await home.report()).tokens.claude).toMatchObject({ input: 1000, output: 300 });
});

test('a fork adds only its own tokens, time and marks', async () => {
  const home = historyHome();
  const original = home
    .turn(home.claude({ id: 'a' }), '09:00', '09:10')
    .prompt()
    .fail('API Error: 500');
  const fork = home.claude({ id: 'b' });
  home.write(fork.path, readFileSync(original.path));
  home.turn(fork, '11:00', '11:05');
  const { sessions, lanes } = await home.report();
  expect(sessions.map(({ tokens }) => tokens.output)).toEqual([1400, 1400]);
  expect(lanes.map((lane) => [lane.id, minutes(lane.time).working, lane.marks.length])).toEqual([
    ['a', 10, 1],
    ['b', 5, 0],
  ]);
});

test('subagents count for their session, wherever their files lie', async () => {
  const home = historyHome();
  const parent = home.turn(home.claude(), '09:00', '09:01');
  const line = (id) => JSON.stringify({ ...reply(id, 50), isSidechain: true, sessionId: parent.id });
  const folder = dirname(parent.path);
  home.write(join(folder, 'agent-1.jsonl'), line('beside'));
  home.write(join(folder, parent.id, 'subagents', 'agent-2.jsonl'), line('below'));
  home.write(join(folder, parent.id, 'subagents', 'workflows', 'run', 'agent-3.jsonl'), line('deeper'));
  expect((await home.report()).sessions.map(({ id, tokens }) => [id, tokens.output])).toEqual([[parent.id, 1550]]);
});

test('archived sessions and added homes count, and a copy of a home does not', async () => {
  const home = historyHome();
  const session = home.turn(home.codex(), '09:00', '09:01').close();
  home.write(join('copy', 'sessions', '2025', basename(session.path)), readFileSync(session.path));
  home.write(join('work', 'projects', 'shop', 'other.jsonl'), reply('other', 7));
  mkdirSync(join(home.codexRoot, 'archived_sessions'));
  renameSync(session.path, join(home.codexRoot, 'archived_sessions', basename(session.path)));
  expect((await home.report()).tokens.codex.output).toBe(1800);
  const homes = [
    { provider: 'codex', path: join(home.path, 'copy'), label: '' },
    { provider: 'claude', path: join(home.path, 'work'), label: '' },
  ];
  expect((await home.report({ homes })).tokens).toMatchObject({ claude: { output: 7 }, codex: { output: 1800 } });
});

test('an older Codex counts when its running total moves, and not for turns that a fork copied', async () => {
  const home = historyHome();
  const id = (order) => `01a2d52${order}-0000-7000-8000-000000000000`;
  const context = (order) => event('09:00', 'turn_context', { turn_id: id(order), model: 'gpt-5' });
  const history = [context(2), runningTotal('09:01', 1), runningTotal('09:02', 1), runningTotal('09:03', 2)];
  const [original, fork] = [home.codex({ id: id(1) }), home.codex({ id: id(3) })];
  for (const record of history) original.write(record);
  for (const record of [...history, context(4), runningTotal('10:00', 3)]) fork.write(record);
  const { tokens, models } = await home.report();
  expect(tokens.codex).toEqual({ input: 120, output: 30, cacheWrite: 0, cacheRead: 180 });
  expect(models.map(({ model }) => model)).toEqual(['gpt-5']);
});

test('a model with no price is unpriced, never free', async () => {
  const home = historyHome();
  home
    .claude()
    .write(reply('priced', 200_000))
    .write(reply('new', 9, { model: 'claude-not-yet-known' }));
  const { models, total } = await home.report();
  expect(models.map(({ cost }) => cost)).toEqual([expect.closeTo(1, 1), null]);
  expect([...models, total].map(formatCost)).toEqual(['$1.00', 'unpriced', '$1.00+']);
  expect(total.unpricedTokens).toBe(1009);
});
