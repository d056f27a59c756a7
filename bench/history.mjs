import { closeSync, futimesSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';

const DAY = 86_400_000;
const PROJECTS = 40;
const CODE = '  const total = items.reduce((sum, item) => sum + item.price, 0); // "résumé" 完成\n'.repeat(8000);

function generator(seed) {
  let state = seed * 2654435761 + 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const hex = (length) => Array.from({ length }, () => Math.floor(random() * 16).toString(16)).join('');
  let count = 0;
  const stem = `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}`;
  return {
    random,
    id: () => `${stem}-${(count++).toString(16).padStart(12, '0')}`,
    whole: (low, high) => low + Math.floor(random() * (high - low + 1)),
    /** Mostly small, now and then hundreds of times the median. */
    skewed: (median) => median * Math.exp((random() + random() + random() - 1.5) * 3.2),
  };
}

function transcript(path, clock) {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, 'wx');
  let lines = [];
  const flush = () => {
    writeSync(descriptor, lines.join(''));
    lines = [];
  };
  const file = {
    bytes: 0,
    add(record) {
      clock.at = Math.min(clock.at + 2000, clock.latest);
      const line = `${JSON.stringify(record(new Date(clock.at).toISOString()))}\n`;
      file.bytes += Buffer.byteLength(line);
      if (lines.push(line) > 100) flush();
    },
    close() {
      flush();
      futimesSync(descriptor, clock.at / 1000, clock.at / 1000);
      closeSync(descriptor);
      return file.bytes;
    },
  };
  return file;
}

/** Plays turns of up to twenty tool calls until the file has its share of bytes. */
function fill(file, budget, dice, { begin, step, end }) {
  do {
    begin();
    for (let left = dice.whole(1, 20); left > 0 && file.bytes < budget - 3000; left--) {
      step(CODE.slice(0, Math.min(dice.skewed(1200), (budget - file.bytes) / 2)));
    }
    end();
  } while (file.bytes < budget - 3000);
  return file.close();
}

function claudeFile(path, { id: sessionId, cwd, clock }, budget, dice, totals, isSidechain) {
  const file = transcript(path, clock);
  const say = (type, message, extra) =>
    file.add((timestamp) => ({
      ...{ parentUuid: dice.id(), isSidechain, type, message, ...extra, uuid: dice.id(), timestamp },
      ...{ entrypoint: 'cli', cwd, sessionId, version: '2.1.358', gitBranch: 'main' },
    }));
  const reply = (blocks, stop_reason) => {
    const tokens = {
      input: dice.whole(1, 20),
      output: dice.whole(20, 1500),
      cacheWrite: dice.whole(100, 4000),
      cacheRead: dice.whole(0, 90_000),
    };
    for (const kind in tokens) totals[kind] += tokens[kind];
    const usage = {
      input_tokens: tokens.input,
      cache_creation_input_tokens: tokens.cacheWrite,
      cache_read_input_tokens: tokens.cacheRead,
      output_tokens: tokens.output,
    };
    const message = { id: `msg_${dice.id()}`, type: 'message', role: 'assistant', model: 'claude-sonnet-4-5-20250929' };
    for (const block of blocks)
      say('assistant', { ...message, content: [block], stop_reason, usage }, { requestId: `req_${message.id}` });
  };
  const words = { type: 'text', text: CODE.slice(0, 300) };
  return fill(file, budget, dice, {
    begin: () => say('user', { role: 'user', content: 'Fix the failing test' }),
    step(stdout) {
      const id = `toolu_${dice.id()}`;
      reply([words, { type: 'tool_use', id, name: 'Bash', input: { command: 'npm test' } }], 'tool_use');
      say(
        'user',
        { role: 'user', content: [{ tool_use_id: id, type: 'tool_result', content: stdout }] },
        { toolUseResult: { stdout } },
      );
    },
    end: () => reply([words], 'end_turn'),
  });
}

function claudeSession(home, session, budget, dice, totals) {
  const stem = join(home, '.claude', 'projects', session.cwd.replaceAll('/', '-'), session.id);
  const subagents = budget > 30_000 && budget < 5e7 && dice.random() < 0.35 ? dice.whole(1, 5) : 0;
  let bytes = 0;
  for (let index = 0; index < subagents; index++) {
    bytes += claudeFile(
      join(stem, 'subagents', `agent-a${index}.jsonl`),
      session,
      (0.4 * budget) / subagents,
      dice,
      totals,
      true,
    );
  }
  return bytes + claudeFile(`${stem}.jsonl`, session, budget - bytes, dice, totals, false);
}

function codexSession(home, { id, cwd, clock }, budget, dice, totals) {
  const started = new Date(clock.at).toISOString();
  const name = `rollout-${started.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`;
  const file = transcript(join(home, '.codex', 'sessions', ...started.slice(0, 10).split('-'), name), clock);
  let ordinal = 0;
  const record = (type, payload) => file.add((timestamp) => ({ timestamp, ordinal: ordinal++, type, payload }));
  const model = 'gpt-5.3-codex';
  const total = {};
  const request = () => {
    const tokens = { input: dice.whole(200, 5000), output: dice.whole(40, 1500), cacheRead: dice.whole(0, 90_000) };
    for (const kind in tokens) totals[kind] += tokens[kind];
    const input_tokens = tokens.input + tokens.cacheRead;
    const usage = {
      input_tokens,
      cached_input_tokens: tokens.cacheRead,
      output_tokens: tokens.output,
      reasoning_output_tokens: 0,
      total_tokens: input_tokens + tokens.output,
    };
    for (const kind in usage) total[kind] = (total[kind] ?? 0) + usage[kind];
    record('token_usage_record', {
      thread_id: id,
      response_id: `resp_${dice.id()}`,
      model,
      usage,
      thread_token_usage: total,
    });
    record('event_msg', { type: 'token_count', info: { total_token_usage: total, last_token_usage: usage } });
  };
  record('session_meta', {
    id,
    timestamp: started,
    cwd,
    originator: 'codex-tui',
    cli_version: '0.177.4',
    base_instructions: { text: CODE.slice(0, 19_000) },
  });
  return fill(file, budget, dice, {
    begin() {
      record('event_msg', { type: 'task_started', turn_id: dice.id() });
      record('turn_context', { cwd, approval_policy: 'on-request', model });
    },
    step(output) {
      const call_id = `call_${dice.id()}`;
      record('response_item', {
        type: 'function_call',
        call_id,
        name: 'exec_command',
        arguments: '{"cmd":"npm test"}',
      });
      request();
      record('response_item', { type: 'function_call_output', call_id, output });
    },
    end() {
      request();
      record('event_msg', { type: 'task_complete', turn_id: dice.id(), last_agent_message: CODE.slice(0, 300) });
    },
  });
}

/**
 * A heavy user's home: finished sessions over the 90 days before yesterday, 70% of them Claude Code's,
 * with one file that holds a tenth of the bytes. Returns the true token totals.
 */
export function makeHistory(home, { sessions, megabytes, seed }) {
  const dice = generator(seed);
  const none = () => ({ input: 0, output: 0, cacheWrite: 0, cacheRead: 0 });
  const tokens = { claude: none(), codex: none() };
  const weights = Array.from({ length: sessions }, () => dice.skewed(1));
  let [weightLeft, bytesLeft] = [weights.reduce((sum, weight) => sum + weight), megabytes * 1e6];
  const latest = Date.now() - 2 * DAY;
  for (const [index, weight] of weights.entries()) {
    const budget = index === 0 ? bytesLeft / 10 : (bytesLeft * weight) / weightLeft;
    const cwd = `/home/dev/code/project-${Math.floor(dice.random() ** 2 * PROJECTS)}`;
    const session = { id: dice.id(), cwd, clock: { at: Math.floor(latest - dice.random() * 88 * DAY), latest } };
    const [write, totals] = index % 10 < 7 ? [claudeSession, tokens.claude] : [codexSession, tokens.codex];
    bytesLeft -= write(home, session, budget, dice, totals);
    weightLeft -= weight;
  }
  return tokens;
}
