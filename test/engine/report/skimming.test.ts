import { appendFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claudeHistory } from '../../../src/core/providers/claude/history.ts';
import { codexHistory } from '../../../src/core/providers/codex/history.ts';
import { iso, SECOND } from '../../../src/core/time.ts';
import { providerOf } from '../../../src/engine/providers/index.ts';
import { time } from '../../support/history.ts';
import { scratchHome } from '../../support/home.ts';
import { CLAUDE_AND_CODEX } from '../../support/sessions.ts';

const usage = (output) => ({
  input_tokens: 3,
  cache_creation_input_tokens: 40,
  cache_read_input_tokens: 500,
  output_tokens: output,
  cache_creation: { ephemeral_1h_input_tokens: 10 },
});
const LOOK_ALIKE = { stop_reason: 'tool_use', stop_sequence: null, usage: usage(999) };

/** Records in the key order of the real CLIs, which is what skimming goes by. `n` numbers the line and `call` the latest call. */
function claudeRecords(timestamp, n, call) {
  const stamp = { uuid: `u${n}`, timestamp, cwd: '/home/dev/café' };
  const head = { parentUuid: null, isSidechain: false };
  const user = (content) => ({ ...head, type: 'user', message: { role: 'user', content }, ...stamp });
  const reply = (block, stop) => ({
    ...head,
    message: {
      id: `msg_${`${n}`.padStart(24, '0')}`,
      type: 'message',
      role: 'assistant',
      model: 'claude-haiku-4-5',
      content: [block],
      stop_reason: stop,
      stop_sequence: null,
      usage: usage(n),
    },
    requestId: `req_${n}`,
    type: 'assistant',
    ...stamp,
  });
  const tool = (name, input = {}) => reply({ type: 'tool_use', id: `c${n}`, name, input }, 'tool_use');
  return {
    prompt: [user('Go')],
    text: [reply({ type: 'text', text: JSON.stringify(LOOK_ALIKE) }, 'tool_use')],
    call: [tool('Bash')],
    oddCall: [tool('Post', LOOK_ALIKE)],
    longCall: [tool('Write', { content: 'x'.repeat(5000), ...LOOK_ALIKE })],
    ask: [tool('AskUserQuestion')],
    approved: [{ type: 'call-started', timestamp, toolUseId: `c${call}` }],
    result: [user([{ tool_use_id: `c${call}`, type: 'tool_result', content: 'ok' }])],
    done: [reply({ type: 'text', text: 'Done' }, 'end_turn')],
    interrupt: [user('[Request interrupted by user]')],
    limit: [
      {
        ...reply({ type: 'text', text: 'Limit' }, 'stop_sequence'),
        isApiErrorMessage: true,
        apiError: 'usage_limit_reached',
      },
    ],
    other: [{ type: 'api-request', timestamp }],
  };
}

function codexRecords(timestamp, n, call) {
  const record = (type, payload) => ({ timestamp, ordinal: n, type, payload });
  const event = (type, fields = {}) => record('event_msg', { type, turn_id: `t${n}`, ...fields });
  const spent = record('token_usage_record', {
    response_id: `resp_${`${n}`.padStart(24, '0')}`,
    model: 'gpt-5',
    usage: {
      input_tokens: 90,
      cached_input_tokens: 60,
      cache_write_input_tokens: 5,
      output_tokens: n,
      total_tokens: 0,
    },
  });
  const tool = (name, input) => [
    record('response_item', { type: 'function_call', name, call_id: `c${n}`, arguments: input }),
    spent,
  ];
  const primary = { used_percent: 100, window_minutes: 300, resets_at: time('12:00', 9) / SECOND };
  return {
    prompt: [event('task_started'), record('turn_context', { model: 'gpt-5', approval_policy: 'on-request' })],
    text: [record('response_item', { type: 'reasoning' })],
    call: tool('exec_command', '{}'),
    oddCall: tool('exec_command', '{"sandbox_permissions":"require_escalated"}'),
    longCall: tool('apply_patch', 'x'.repeat(5000)),
    ask: tool('request_user_input', '{}'),
    approved: [],
    result: [record('response_item', { type: 'function_call_output', call_id: `c${call}` })],
    done: [spent, event('task_complete')],
    interrupt: [event('turn_aborted')],
    limit: [
      event('token_count', { rate_limits: { primary } }),
      event('task_complete', { error: { message: 'usage limit' } }),
    ],
    other: [record('world_state', {})],
  };
}

const RECORDS = { claude: claudeRecords, codex: codexRecords };
const READERS = { claude: claudeHistory, codex: codexHistory };
const endsOf = (line) => ({ head: (count) => line.slice(0, count), tail: (count) => line.slice(-count) });
const steps = fc.array(
  fc.tuple(fc.constantFrom(...Object.keys(claudeRecords('', 0, 0))), fc.constantFrom(0, 1, 5, 40, 61, 600, 4000)),
  { maxLength: 40, size: 'max' },
);

function linesOf(provider, script) {
  let [at, call] = [time('00:00'), 0];
  return [['prompt', 0], ...script].flatMap(([kind, seconds], index) => {
    at += seconds * SECOND;
    const records = RECORDS[provider](iso(at), index + 1, call)[kind];
    if (/call|ask/i.test(kind)) call = index + 1;
    return records.map((record) => `${JSON.stringify(record)}\n`);
  });
}

const scan = async (provider, path, earlier?) =>
  (await providerOf(provider).history()).digest({ path, isSubagent: false }, earlier, () => {});

test.for(CLAUDE_AND_CODEX)('the steps of a %s turn are known without parsing', (provider) => {
  const { call, result, text, prompt, done } = RECORDS[provider](iso(time('09:00')), 1, 1);
  const isParsed = (record) => READERS[provider].skim(endsOf(JSON.stringify(record)), {}) === 'parse';
  expect([...call, ...result, ...text].filter(isParsed)).toEqual([]);
  expect([prompt[0], done.at(-1)].every(isParsed)).toBe(true);
});

test.for(CLAUDE_AND_CODEX)('skimming %s gives what parsing every line gives', async (provider) => {
  const path = scratchHome().write('session.jsonl', '');
  await fc.assert(
    fc.asyncProperty(steps, async (script) => {
      const lines = linesOf(provider, script);
      writeFileSync(path, lines.join(''));
      const skimmed = await scan(provider, path);
      // With a space first, no line has a known outline.
      writeFileSync(path, lines.map((line) => ` ${line.trimEnd()}`).join('\n'));
      const placeless = ({ digest }) => ({
        ...digest,
        titleAt: 0,
        moments: digest.moments.filter((_, cell) => cell % 4 < 3),
      });
      expect(placeless(skimmed)).toEqual(placeless(await scan(provider, path)));
    }),
  );
});

test.for(CLAUDE_AND_CODEX)(
  'a %s file read in pieces, cut at any byte, gives what one reading gives',
  async (provider) => {
    const path = scratchHome().write('session.jsonl', '');
    await fc.assert(
      fc.asyncProperty(steps, fc.array(fc.integer({ min: 1, max: 3000 }), { maxLength: 6 }), async (script, sizes) => {
        let rest = Buffer.from(linesOf(provider, script).join(''));
        writeFileSync(path, '');
        let entry: unknown;
        for (const size of [...sizes, rest.length]) {
          appendFileSync(path, rest.subarray(0, size));
          if (rest.length > 0) entry = await scan(provider, path, entry);
          rest = rest.subarray(size);
        }
        expect(entry.digest).toEqual((await scan(provider, path)).digest);
      }),
    );
  },
);
