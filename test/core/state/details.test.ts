import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claudeAdapter } from '../../../src/core/providers/claude/adapter.ts';
import { codexAdapter } from '../../../src/core/providers/codex/adapter.ts';
import { sourceAt } from '../../../src/core/snapshot.ts';
import { FollowedSession } from '../../../src/core/state/followed-session.ts';
import { DEFAULT_THRESHOLDS } from '../../../src/core/state/thresholds.ts';
import { HOUR, iso, SECOND } from '../../../src/core/time.ts';
import { readTail } from '../../../src/core/transcript/reading.ts';
import { redactorOf } from '../../../src/core/transcript/trace.ts';
import { bytesOf, viewOf } from '../../support/traces.ts';

const NOW = Date.UTC(2027, 0);

/** The row of a running CLI, whose records were written a second apart. */
function rowOf(provider, records, live = {}) {
  const dated = records.map((record, index) => ({
    timestamp: iso(NOW - (records.length - index) * SECOND),
    uuid: `r${index}`,
    ...record,
  }));
  const session = new FollowedSession('id', sourceAt(provider, '/root'));
  session.reading = { ...readTail(viewOf(provider, bytesOf(dated))), path: '', modifiedAt: NOW, problems: [] };
  session.live = { liveness: 'alive', pid: 7, status: null, statusSince: null, ...live };
  return session.judge({
    now: NOW,
    thresholds: DEFAULT_THRESHOLDS,
    atOnce: true,
    others: new Map(),
    successorOf: () => null,
  });
}

const user = (content, fields = {}) => ({ type: 'user', message: { content }, ...fields });
const reply = (content, stop_reason, fields = {}) => ({
  type: 'assistant',
  message: { id: 'm', content, stop_reason },
  ...fields,
});
const prompt = user('Go');
const answer = (text = 'Done.') => reply([{ type: 'text', text }], 'end_turn');
const use = (name, input, id = name) => reply([{ type: 'tool_use', id, name, input }], 'tool_use');
const result = (toolUseResult) => user([{ type: 'tool_result', tool_use_id: 'x' }], { toolUseResult });
const failure = (text, fields) =>
  reply([{ type: 'text', text }], 'stop_sequence', { isApiErrorMessage: true, ...fields });
const limit = failure('Limit', { quotaLimits: { status: 'rejected', resetsAt: (NOW + HOUR) / SECOND } });
const notice = (content) => ({ type: 'system', subtype: 'informational', content });
const notified = (id) => user(`<task-notification><task-id>${id}</task-id><status>completed</status>`);
const event = (type, fields = {}) => ({ type: 'event_msg', ordinal: 1, payload: { type, ...fields } });
const started = event('task_started');

test('the last message is the end of the reply, with its lines and no control character', () => {
  expect(rowOf('claude', [prompt, answer('One\r\n\x1b[31mTwo\u202e\n')]).lastMessage).toBe('One\nTwo');
  expect(rowOf('codex', [started, event('task_complete', { last_agent_message: 'Which?' })]).lastMessage).toBe(
    'Which?',
  );
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 2500, size: 'max' }), (text) => {
      const { lastMessage } = rowOf('claude', [prompt, answer(`${text}. The end`)]);
      expect(lastMessage.length).toBeLessThanOrEqual(1000);
      expect(lastMessage.isWellFormed() && lastMessage.endsWith('The end')).toBe(true);
    }),
    { seed: 13 },
  );
});

test("a turn that ends without a word does not show an earlier turn's", () => {
  expect(rowOf('claude', [prompt, answer(), prompt, reply([], 'end_turn')]).lastMessage).toBeNull();
});

test('todo lists, whole or a task at a time', () => {
  const progress = { done: 1, total: 2, current: 'Two' };
  const list = (field) => [
    { [field]: 'One', status: 'completed' },
    { [field]: 'Two', status: 'in_progress' },
  ];
  const update = (taskId, status) => use('TaskUpdate', { taskId, status });
  const created = ['One', 'Two'].map((subject, id) => result({ task: { id: `${id}`, subject } }));
  const call = (payload) => ({ type: 'response_item', payload: { type: 'function_call', ...payload } });
  const plan = JSON.stringify({ plan: list('step') });
  expect(rowOf('claude', [prompt, use('TodoWrite', { todos: list('content') })]).todos).toEqual(progress);
  expect(rowOf('claude', [prompt, ...created, update('0', 'completed'), update('1', 'in_progress')]).todos).toEqual(
    progress,
  );
  expect(rowOf('codex', [started, call({ name: 'update_plan', arguments: plan })]).todos).toEqual(progress);
  expect(rowOf('codex', [started, call({ name: 'exec', input: `tools.update_plan(${plan})` })]).todos).toEqual(
    progress,
  );
});

test("Claude Code's context is a share only where the model has one size", () => {
  const usage = { input_tokens: 10_000, cache_creation_input_tokens: 20_000, cache_read_input_tokens: 140_000 };
  const by = (model, more = {}) => ({ type: 'assistant', message: { model, usage: { ...usage, ...more } } });
  const percentAfter = (...records) => rowOf('claude', [prompt, ...records]).contextPercent;
  const small = by('us.anthropic.claude-haiku-4-5-20251001-v1:0');
  expect(percentAfter(small)).toBe(85);
  expect(percentAfter(small, by('claude-sonnet-5-6'))).toBeNull();
  expect(percentAfter(by('claude-haiku-4-5', { iterations: [{ type: 'message', input_tokens: 50_000 }] }))).toBe(25);
  const compacted = { type: 'system', subtype: 'compact_boundary', compactMetadata: { postTokens: 8000 } };
  expect(percentAfter(small, compacted)).toBe(4);
});

test("a teammate's message is no prompt of the user's", () => {
  const message = user('Another Claude session sent a message:\n<teammate-message>Done</teammate-message>');
  expect(rowOf('claude', [prompt, reply('Asked', 'end_turn'), message])).toMatchObject({
    title: 'Go',
    automatic: true,
  });
});

test('the context is a share only of a size that the agent gave', () => {
  const count = (info) => [
    started,
    event('token_count', { info: { last_token_usage: { total_tokens: 900 }, ...info } }),
  ];
  expect(rowOf('codex', count({ model_context_window: 1000 })).contextPercent).toBe(90);
  expect(rowOf('codex', count({})).contextPercent).toBeNull();
});

test.for([
  ['API Error: 529', { error: 'server_error' }, 'passing'],
  ['API Error: Request rejected (429)', { error: 'rate_limit' }, 'passing'],
  ['API Error: Connection error.', { error: 'unknown' }, 'passing'],
  ['Please run /login', { error: 'authentication_failed' }, 'login'],
  ['Credit balance is too low', { error: 'billing_error' }, 'credit'],
  ['Prompt is too long', { error: 'invalid_request' }, 'other'],
])("Claude Code's %j %j is %s", ([text, fields, kind]) => {
  expect(rowOf('claude', [prompt, failure(text, fields)]).errorKind).toBe(kind);
});

test.for([
  ['internal_server_error', 'passing'],
  [{ response_stream_disconnected: { http_status_code: null } }, 'passing'],
  [{ http_connection_failed: { http_status_code: 401 } }, 'login'],
  ['usage_limit_exceeded', 'credit'],
  ['context_window_exceeded', 'other'],
])("Codex's %j is %s", ([codex_error_info, kind]) => {
  expect(
    rowOf('codex', [started, event('task_complete', { error: { message: 'No', codex_error_info } })]).errorKind,
  ).toBe(kind);
});

test('a request shows a call only where it can be no other', () => {
  const asked = (...records) => rowOf('claude', [prompt, ...records], { status: 'approval' }).request;
  const [first, second] = ['a', 'b'].map((id) => use('Bash', { command: `touch ${id}\nls` }, id));
  expect(asked(first)).toMatchObject({ kind: 'command', text: 'touch a\nls', answerable: false });
  expect(asked()).toMatchObject({ kind: 'other', text: null });
  expect(asked(first, second).text).toBeNull();
  expect(asked({ type: 'call-started', toolUseId: 'a', name: 'Bash' }, first, second).text).toBe('touch b\nls');
  expect(asked(use('Edit', { file_path: 'f', old_string: 'a\nb', new_string: 'c' })).text).toContain('-a\n-b\n+c\n');
  expect(asked(use('ExitPlanMode', { plan: 'x'.repeat(200_000) }))).toMatchObject({ kind: 'plan', obstacle: 'cut' });
});

test('no reply, diff or plan outlasts redaction', () => {
  const secret = 'SECRET';
  const claude = [
    answer(secret),
    use('ExitPlanMode', { plan: secret }),
    user(secret, { planContent: secret }),
    { type: 'attachment', attachment: { type: 'file', content: secret, prompt: secret } },
  ];
  const codex = [
    event('task_complete', { last_agent_message: secret }),
    event('item_completed', { item: { type: 'Plan', text: secret } }),
  ];
  expect(
    JSON.stringify([claude.map(redactorOf(claudeAdapter.redaction)), codex.map(redactorOf(codexAdapter.redaction))]),
  ).not.toContain(secret);
});

test('a cancelled continue outlasts background turns, however much they write, but not a prompt', () => {
  const cancelled = [prompt, limit, notice('Automatic continue cancelled')];
  const filler = { type: 'api-request-blob', text: 'x'.repeat(200_000) };
  expect(rowOf('claude', [...cancelled, notified('a'), filler, limit, notified('b'), limit]).autoContinue).toBe(
    'cancelled',
  );
  expect(rowOf('claude', [...cancelled, prompt, limit]).autoContinue).toBeNull();
});

test('a shell command at a limit leaves the very same stop, unless the model answers it', () => {
  const shell = [prompt, limit, user('<bash-input>ls'), user('<bash-stdout>', { turnOrigin: 'human' })];
  expect(rowOf('claude', [...shell, limit])).toMatchObject({ reason: 'limited', key: 'r1' });
  expect(rowOf('claude', [...shell, answer()]).reason).toBe('done');
});

test('shells are counted until they end, and never outlast their process', () => {
  const turn = [prompt, result({ backgroundTaskId: 'a' }), result({ backgroundTaskId: 'b' }), answer()];
  expect(rowOf('claude', turn).background.shells).toBe(2);
  expect(rowOf('claude', [...turn, notified('a'), answer()])).toMatchObject({
    background: { shells: 1 },
    automatic: true,
  });
  expect(rowOf('claude', turn, { startedAt: NOW }).background).toBeNull();
});

test('a wake-up is shown for the turn that sleeps until it, and not for a later prompt', () => {
  const asleep = [prompt, result({ scheduledFor: NOW + HOUR }), answer()];
  expect(rowOf('claude', asleep).background.wakesAt).toBe(iso(NOW + HOUR));
  expect(rowOf('claude', [...asleep, result({ scheduledFor: 0 })]).background).toBeNull();
  expect(rowOf('claude', [...asleep, prompt, answer()]).background).toBeNull();
});

test('a loop sleeps again after each of its turns, and a single reminder does not', () => {
  const fired = { type: 'system', subtype: 'scheduled_task_fire', taskId: 'a', cron: '*/5 * * * *' };
  const after = (recurring) =>
    rowOf('claude', [
      prompt,
      result({ id: 'a', nextFireAt: NOW - HOUR, recurring }),
      answer(),
      fired,
      user('Again', { isMeta: true, turnOrigin: 'scheduled' }),
      answer(),
    ]);
  expect(after(true)).toMatchObject({ automatic: true, background: { wakesAt: iso(NOW + 297 * SECOND) } });
  expect(after(false)).toMatchObject({ automatic: true, background: null });
});

test('a question that does not stop Codex stays until the user writes', () => {
  const item = { type: 'AgentMessage', delivery: 'async', questions: [{ title: 'Which store?' }] };
  const asking = [started, event('item_completed', { item })];
  expect(rowOf('codex', asking)).toMatchObject({ reason: 'thinking', sideQuestion: 'Which store?' });
  expect(rowOf('codex', [...asking, event('user_message', { message: 'Redis' })]).sideQuestion).toBeNull();
});
