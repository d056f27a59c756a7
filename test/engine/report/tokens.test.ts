import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { words } from '../../../src/cli/words.ts';
import { iso } from '../../../src/core/time.ts';
import { describeCost } from '../../../src/ui/report/spending-text.ts';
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
  expect((await home.report()).tokens).toMatchObject({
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
  expect([...models, total].map((spent) => describeCost(words, spent))).toEqual(['$1.00', 'unpriced', '$1.00+']);
  expect(total.unpricedTokens).toBe(1009);
});

const outputsByModel = ({ models }) => Object.fromEntries(models.map(({ model, tokens }) => [model, tokens.output]));

test.for(['tool_use', 'end_turn'])(
  'an advisor’s tokens count once, for its own model, in a reply that ends with %s',
  async (stop) => {
    const home = historyHome();
    const iterations = [
      { type: 'message', input_tokens: 10, output_tokens: 20 },
      { type: 'advisor_message', model: 'claude-opus-4-7', input_tokens: 500, output_tokens: 300 },
      { type: 'advisor_message', model: 'claude-opus-4-7', input_tokens: 600, output_tokens: 400 },
    ];
    const usage = {
      input_tokens: 10,
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 0,
      output_tokens: 20,
      iterations,
    };
    const message = { id: `msg_${'1'.repeat(24)}`, type: 'message', role: 'assistant', model: 'claude-haiku-4-5' };
    const line = {
      message: { ...message, content: [], stop_reason: stop, usage },
      requestId: 'req_1',
      type: 'assistant',
      uuid: 'u',
      timestamp: iso(time('00:00')),
    };
    home.claude().prompt().write(line).write(line);
    expect(outputsByModel(await home.report())).toEqual({ 'claude-opus-4-7': 700, 'claude-haiku-4-5': 20 });
  },
);

test.for(['requestRef', 'requestId', 'nothing'])(
  'replies with one id from a gateway are told apart by %s',
  async (field) => {
    const home = historyHome();
    const result = { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'call' }] } };
    const line = (order) => ({
      ...reply('msg_relay', 0, { usage: { input_tokens: 1000 * order, output_tokens: 10 } }),
      timestamp: iso(time(`09:0${order}`)),
      [field]: `request-${order}`,
    });
    const first = home.claude().prompt().write(line(1)).write(result).write(line(1)).write(result).write(line(2));
    home.claude().prompt().write(line(3)).write(line(3));
    home.write(home.claude().path, readFileSync(first.path));
    expect((await home.report()).tokens.claude).toMatchObject({ input: 6000, output: 30 });
  },
);

test('responses with one id from a gateway all count for Codex', async () => {
  const home = historyHome();
  const spent = (turn, total) =>
    event('09:00', 'token_usage_record', {
      turn_id: turn,
      response_id: 'resp_1',
      model: 'gpt-5',
      usage: { input_tokens: 100, cached_input_tokens: 0, output_tokens: 10, total_tokens: 110 },
      thread_token_usage: { input_tokens: total },
    });
  home.codex().write(spent('a', 100)).write(spent('a', 200));
  home.codex().write(spent('b', 100));
  expect((await home.report()).tokens.codex.output).toBe(30);
});

test.for([
  ['with turn ids', (order) => `01a2d52${order}-0000-7000-8000-000000000000`],
  ['from before turn ids', () => undefined],
])('a subagent that began with a copy of its parent adds only its own tokens, %s', async ([, turnId]) => {
  const home = historyHome();
  const started = (clock, order) => event(clock, 'event_msg', { type: 'task_started', turn_id: turnId(order) });
  const parent = home
    .codex({ id: turnId(1) })
    .write(started('09:00', 2))
    .write(runningTotal('09:01', 1));
  home
    .codex({ id: turnId(3), meta: { parent_thread_id: parent.id } })
    .write(event('09:02', 'session_meta', { id: parent.id }))
    .write(started('09:02', 2))
    .write(runningTotal('09:02', 1))
    .write(started('09:03', 4))
    .write(runningTotal('09:04', 2));
  expect((await home.report()).tokens.codex.output).toBe(20);
});

/** A Zstandard frame of one block that is stored as it is. */
function zstd(bytes) {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58, 0, 0, 0]);
  head.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([head, bytes]);
}

test('a rollout reads the same once Codex has compressed it, and a damaged one is named', async () => {
  const home = historyHome();
  const session = home.turn(home.codex(), '09:00', '09:10').prompt('Go on').fail('Stream disconnected').close();
  const plain = await home.report();
  const packed = zstd(readFileSync(session.path));
  home.write(`${session.path}.zst`, packed);
  expect((await home.report()).tokens).toEqual(plain.tokens);
  rmSync(session.path);
  expect(await home.report()).toEqual(plain);
  home.write(`${session.path}.zst`, packed.subarray(0, 50));
  expect((await home.report()).problems).toMatchObject([{ subject: `${session.path}.zst` }]);
});

test('the cost that Claude Code recorded is used for what it covers, unless the CLI guessed', async () => {
  const home = historyHome();
  const model = 'claude-not-yet-known';
  const costState = (hasUnknownModelCost) => ({
    type: 'cost-state',
    startTime: time('08:00'),
    modelUsage: { [`${model}[1m]`]: { inputTokens: 2000, outputTokens: 150, costUSD: 0.25 } },
    hasUnknownModelCost,
  });
  home.at('09:00');
  const session = home
    .claude()
    .prompt()
    .write(reply('own', 100, { model }));
  const subagent = { ...reply('theirs', 50, { model }), isSidechain: true, sessionId: session.id };
  home.write(join(dirname(session.path), session.id, 'subagents', 'agent-1.jsonl'), JSON.stringify(subagent));
  session.write(costState(true));
  expect((await home.report()).total.cost).toBeNull();
  session.write(costState(false)).write(costState(false));
  expect((await home.report()).total).toMatchObject({ cost: 0.25, unpricedTokens: 0 });
  session.write({ ...reply('later', 7, { model }), timestamp: iso(time('09:01')) });
  expect((await home.report()).total).toMatchObject({ cost: 0.25, unpricedTokens: 1007 });
});

test('the user’s rate applies at once, to cached files too, and outranks the list', async () => {
  const home = historyHome();
  const usage = { input_tokens: 1e6, output_tokens: 1e5, cache_read_input_tokens: 1e6 };
  home
    .claude()
    .write(reply('a', 0, { model: 'us.anthropic.claude-new-20270101-v1:0', usage }))
    .write(reply('b', 0));
  const costWith = async (...prices) =>
    (await home.report({ prices: prices.map((price) => ({ cacheRead: null, cacheWrite: null, ...price })) })).total;
  expect(await costWith()).toMatchObject({ cost: 0.001, unpricedTokens: 2_100_000 });
  expect(await costWith({ model: 'Claude-New', input: 2, output: 10 })).toMatchObject({
    cost: 5.001,
    unpricedTokens: 0,
  });
  const free = { model: 'claude-haiku-4-5', input: 0, output: 0 };
  expect((await costWith({ model: 'claude-new', input: 2, output: 10, cacheRead: 0.2 }, free)).cost).toBe(3.2);
});
