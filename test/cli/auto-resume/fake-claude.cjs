// Stands in for `claude -p --resume`: notes how it was called, and then writes the turn that FAKE_TURN names.
const { appendFileSync, readFileSync } = require('node:fs');
const { randomUUID } = require('node:crypto');
const { homedir } = require('node:os');
const { join } = require('node:path');

const args = process.argv.slice(2);
const message = readFileSync(0, 'utf8');
const root = process.env.CLAUDE_CONFIG_DIR;
const call = { args, message, cwd: process.cwd(), root, pid: process.pid };
appendFileSync(join(homedir(), 'calls.jsonl'), `${JSON.stringify(call)}\n`);

const transcript = join(root ?? join(homedir(), '.claude'), 'projects', 'shop', `${args[2]}.jsonl`);
const write = (record) =>
  appendFileSync(
    transcript,
    `${JSON.stringify({ uuid: randomUUID(), timestamp: new Date(), version: '2.1.358', ...record })}\n`,
  );

const turn = process.env.FAKE_TURN ?? 'answer';
if (turn !== 'nothing') {
  write({ type: 'user', permissionMode: args[4], message: { content: message } });
  const stop_reason = turn === 'answer' ? 'end_turn' : null;
  write({ type: 'assistant', message: { stop_reason, content: [{ type: 'text', text: 'On it.' }] } });
}
if (turn === 'endless') setTimeout(() => {}, 60_000);
else console.log(JSON.stringify({ type: 'result', is_error: false }));
