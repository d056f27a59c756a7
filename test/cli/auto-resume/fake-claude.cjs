// Stands in for `claude -p --resume`: notes how it was called, and then writes a turn. FAKE_TURN names the turn, or
// with commas one for each call, of which the last repeats.
const { appendFileSync, readFileSync } = require('node:fs');
const { randomUUID } = require('node:crypto');
const { homedir } = require('node:os');
const { join } = require('node:path');

const { CLAUDE_CONFIG_DIR: root, CLOCK_FILE, FAKE_TURN = 'answer', FROM_PROFILE: fromProfile } = process.env;
const args = process.argv.slice(2);
const message = readFileSync(0, 'utf8');
const calls = join(homedir(), 'calls.jsonl');
appendFileSync(
  calls,
  `${JSON.stringify({ args, message, cwd: process.cwd(), root, fromProfile, pid: process.pid })}\n`,
);

const transcript = join(root ?? join(homedir(), '.claude'), 'projects', 'shop', `${args[2]}.jsonl`);
const ahead = CLOCK_FILE ? Number(readFileSync(CLOCK_FILE, 'utf8').split('\n').at(-2)) : 0;
const write = (record) =>
  appendFileSync(
    transcript,
    `${JSON.stringify({ uuid: randomUUID(), timestamp: new Date(Date.now() + ahead), version: '2.1.358', ...record })}\n`,
  );
const say = (text, stop_reason, fields = {}) =>
  write({ type: 'assistant', message: { stop_reason, content: [{ type: 'text', text }] }, ...fields });
const fail = (text, fields) => say(text, 'stop_sequence', { isApiErrorMessage: true, ...fields });
const overload = () => fail('API Error: 529 Overloaded', { error: 'server_error', apiErrorStatus: 529 });

const TURNS = {
  answer: () => say('On it.', 'end_turn'),
  linger: () => say('On it.', 'end_turn'),
  endless: () => say('On it.', null),
  overload,
  'work-then-overload': () => [say('On it.', null), overload()],
  login: () => fail('Please run /login', { error: 'authentication_failed', apiErrorStatus: 401 }),
  'same-limit'() {
    const resetsAt = Number(/"resetsAt":(\d+)/.exec(readFileSync(transcript, 'utf8'))[1]);
    fail("You've hit your 5-hour limit", { error: 'rate_limit', quotaLimits: { status: 'rejected', resetsAt } });
  },
};

const script = FAKE_TURN.split(',');
const turn = script[readFileSync(calls, 'utf8').split('\n').length - 2] ?? script.at(-1);
if (TURNS[turn]) {
  write({ type: 'user', permissionMode: args[4], message: { content: message } });
  TURNS[turn]();
}
if (['endless', 'linger', 'hang'].includes(turn)) setTimeout(() => {}, 60_000);
else console.log(JSON.stringify({ type: 'result', is_error: false }));
