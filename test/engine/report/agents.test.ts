import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { iso } from '../../../src/core/time.ts';
import { providerOf } from '../../../src/engine/providers/index.ts';
import { historyHome, minutes, time } from '../../support/history.ts';
import { session as row } from '../../support/sessions.ts';

/** What the made-up agents say of one response, in the report's terms. */
const RESPONSES = {
  copilot: { input: 6000, output: 900, cacheWrite: 0, cacheRead: 46_000 },
  opencode: { input: 2500, output: 1000, cacheWrite: 4000, cacheRead: 60_000 },
  gemini: { input: 7000, output: 900, cacheWrite: 0, cacheRead: 38_000 },
  pi: { input: 3000, output: 700, cacheWrite: 0, cacheRead: 40_000 },
};
const times = (count, tokens) => Object.fromEntries(Object.entries(tokens).map(([kind, each]) => [kind, count * each]));

async function homeOf(id) {
  const home = historyHome();
  const provider = providerOf(id);
  const write = await provider.demo();
  const open = (options = {}) => write(provider.rootIn(home.env, home.path), { cwd: '/home/dev/shop', ...options });
  return { ...home, open };
}

describe.for(Object.keys(RESPONSES))('%s', (provider) => {
  test('turns, waits and tokens count, and so does what is added later', async () => {
    const home = await homeOf(provider);
    const session = home.turn(home.open({ title: 'Round the total' }), '09:00', '09:20');
    expect((await home.report()).tokens[provider]).toEqual(RESPONSES[provider]);
    home.at('10:00');
    session.prompt().run('npm test');
    home.at('10:10');
    session.commandEnds().finish().close();
    const report = await home.report();
    expect(minutes(report.time)).toEqual({ working: 30, waiting: 40, stopped: 0 });
    expect(report.tokens[provider]).toEqual(times(3, RESPONSES[provider]));
    expect(report.total).toMatchObject({ cost: expect.any(Number), unpricedTokens: 0 });
    expect(report.lanes).toMatchObject([{ provider, id: session.id, title: 'Round the total', cwd: '/home/dev/shop' }]);
    expect(report.problems).toEqual([]);
  });

  test('the cache holds none of its words', async () => {
    const home = await homeOf(provider);
    home.at('09:00');
    const session = home.open({ title: 'Secret title' }).prompt('Secret prompt').finish('Secret reply');
    session.prompt('Secret').fail('Secret error').prompt('Secret').run('secret command').close();
    expect(JSON.stringify(await home.report())).toContain('Secret error');
    const cache = join(home.data, 'report-cache');
    expect(readdirSync(cache).map((name) => readFileSync(join(cache, name), 'latin1'))).toEqual([
      expect.not.stringMatching(/secret/i),
    ]);
  });

  test('an error costs the time until the next prompt, and says why', async () => {
    const home = await homeOf(provider);
    home.at('09:00');
    const session = home.open().prompt().fail('The server is down');
    home.turn(session, '09:30', '09:35').close();
    const { time: spent, lanes } = await home.report();
    expect(minutes(spent)).toEqual({ working: 5, waiting: 0, stopped: 30 });
    expect(lanes[0].marks).toMatchObject([
      { detail: expect.stringContaining('The server is down') },
      { kind: 'resumed' },
    ]);
  });
});

test.for(['copilot', 'opencode', 'gemini'])('a question of %s is a wait until its answer', async (provider) => {
  const home = await homeOf(provider);
  home.at('09:00');
  const session = home.open().prompt();
  home.at('09:05');
  session.ask('Which one?');
  expect((await home.report({ now: time('09:15') })).story.episodes).toMatchObject([{ outcome: 'asking' }]);
  home.at('11:05');
  session.commandEnds();
  home.at('11:06');
  session.finish().close();
  expect(minutes((await home.report()).time)).toEqual({ working: 6, waiting: 120, stopped: 0 });
});

test('a limit that OpenCode is waiting out is a stop, though only the snapshot knows of it', async () => {
  const home = await homeOf('opencode');
  home.at('01:00');
  home.open().prompt().hitLimit(time('05:00'));
  const [{ uid }] = (await home.report()).lanes;
  const live = [
    row({ uid, state: 'stalled', reason: 'limited', since: iso(time('01:00')), resetsAt: iso(time('05:00')) }),
  ];
  const report = await home.report({ now: time('03:00'), live });
  expect(minutes(report.time).stopped).toBe(120);
  expect(report.story.episodes).toMatchObject([{ outcome: 'limited', marks: [{ resetsAt: time('05:00') }] }]);
});

test('a long session of OpenCode counts whole, and the messages that a fork copied do not', async () => {
  const home = await homeOf('opencode');
  home.at('09:00');
  const long = home.open();
  for (let turn = 0; turn < 110; turn++) long.prompt().finish();
  home.at('11:00');
  const fork = home.turn(home.open(), '09:00', '09:01');
  home.turn(fork, '11:00', '11:01');
  expect((await home.report()).tokens.opencode).toEqual(times(111, RESPONSES.opencode));
});

test('a database that is damaged is named, and costs only its own sessions', async () => {
  const home = historyHome();
  home.turn(home.claude(), '09:00', '09:10');
  const path = home.write(join(providerOf('opencode').rootIn(home.env, home.path), 'opencode.db'), 'x'.repeat(5000));
  expect(await home.report()).toMatchObject({ problems: [{ subject: path }], lanes: [{ provider: 'claude' }] });
});

const piReply = (id, clock, fields) => ({
  type: 'message',
  id,
  timestamp: iso(time(clock)),
  message: { role: 'assistant', content: [], stopReason: 'stop', ...fields },
});

test('each of pi’s responses has its recorded cost or its own vendor’s price, and a clone adds nothing', async () => {
  const home = await homeOf('pi');
  const usage = (total) => ({ input: 100_000, output: 0, cost: { total } });
  const session = home
    .open()
    .write(piReply('a', '09:00', { provider: 'local', model: 'mine', usage: usage(0.5) }))
    .write(piReply('b', '09:01', { provider: 'anthropic', model: 'claude-haiku-4-5', usage: usage(0) }))
    .write(piReply('c', '09:02', { provider: 'openai-codex', model: 'gpt-5.3-codex', usage: usage(0) }))
    .write({ type: 'compaction', id: 'd', timestamp: iso(time('09:03')), usage: usage(0) })
    .close();
  home.write(home.open().close().path, readFileSync(session.path));
  const { models } = await home.report();
  expect(Object.fromEntries(models.map(({ model, cost }) => [model, cost]))).toEqual({
    mine: 0.5,
    'claude-haiku-4-5': 0.1,
    'gpt-5.3-codex': 0.35,
  });
});

test('a failure that pi retries at once is no stop', async () => {
  const home = await homeOf('pi');
  home.at('09:00');
  const failure = { stopReason: 'error', errorMessage: '500: Internal error' };
  const session = home
    .open()
    .prompt()
    .write(piReply('a', '09:00:30', failure))
    .write(piReply('b', '09:00:32', failure));
  home.at('09:01');
  session.finish().close();
  expect((await home.report()).lanes).toMatchObject([{ marks: [], time: { working: 60_000, stopped: 0 } }]);
});

const copilotLine = (clock, type, data = {}, agentId?) => ({
  type,
  data,
  id: `${type} ${clock}`,
  timestamp: iso(time(clock)),
  agentId,
});

test('a file that Copilot replaces with a longer one is read anew', async () => {
  const home = await homeOf('copilot');
  const session = home.turn(home.open(), '09:00', '09:10');
  const before = readFileSync(session.path, 'utf8');
  home.at('10:00');
  session.prompt().close();
  await home.report();
  const padding = JSON.stringify(copilotLine('10:00', 'system.message', { content: 'x'.repeat(5000) }));
  renameSync(home.write('replacement', `${before}${padding}\n`), session.path);
  expect(minutes((await home.report()).time)).toEqual({ working: 10, waiting: 0, stopped: 0 });
});

test('a subagent of Copilot works on after its session’s answer', async () => {
  const home = await homeOf('copilot');
  home
    .turn(home.open(), '09:00', '09:05')
    .write(copilotLine('09:05', 'subagent.started', {}, 'one'))
    .write(copilotLine('09:25', 'subagent.completed', {}, 'one'))
    .close();
  expect(minutes((await home.report()).time).working).toBe(25);
});

test('an older Copilot counts each message’s output, and the rest as it exits', async () => {
  const home = await homeOf('copilot');
  const said = (clock) => copilotLine(clock, 'assistant.message', { model: 'gpt-5', outputTokens: 50 });
  const exit = (clock, count) => {
    const usage = times(count, { inputTokens: 1000, cacheReadTokens: 600, outputTokens: 50 });
    return copilotLine(clock, 'session.shutdown', { modelMetrics: { 'gpt-5': { usage } } });
  };
  home
    .open()
    .write(said('09:00'))
    .write(exit('09:01', 1))
    .write(said('10:00'))
    .write(exit('10:01', 2))
    .write(said('11:00'))
    .close();
  expect((await home.report()).tokens.copilot).toEqual({ input: 800, output: 150, cacheWrite: 0, cacheRead: 1200 });
});
