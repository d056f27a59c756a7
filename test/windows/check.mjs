// Runs on the Windows build of Node, real or under Wine, with nothing but the built command.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

assert.equal(process.platform, 'win32', 'Run this with the Windows build of Node.');

const BIN = resolve(import.meta.dirname, '../../dist/cli/agent-island.cjs');
const home = join(mkdtempSync(join(tmpdir(), 'island-')), 'Zoë 李');
const [project, bin] = [join(home, 'web shop'), join(home, 'npm')];
const { SystemRoot, ComSpec, PATHEXT } = process.env;
const PATH = [bin, dirname(process.execPath), join(SystemRoot, 'System32')].join(';');
const env = {
  SystemRoot,
  ComSpec,
  PATHEXT,
  PATH,
  USERPROFILE: home,
  APPDATA: join(home, 'Roaming'),
  AGENT_ISLAND_WSL_SHARE: '',
};
const island = (...args) =>
  execFileSync(process.execPath, [BIN, ...args], { env, encoding: 'utf8', stdio: 'pipe', timeout: 90_000 });

/** Appends through a handle that stays open, as Codex does. */
function transcript(...parts) {
  const path = join(home, ...parts);
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, 'a');
  return {
    path,
    add: (record) => writeSync(descriptor, `${JSON.stringify({ timestamp: new Date().toISOString(), ...record })}\r\n`),
  };
}

const [claudeId, codexId] = ['0a1b2c3d-0000-4000-8000-000000000001', '0a1b2c3d-0000-4000-8000-000000000002'];
for (const folder of [project, bin, join(home, '.claude', 'sessions')]) mkdirSync(folder, { recursive: true });
const claude = transcript('.claude', 'projects', 'C--web-shop', `${claudeId}.jsonl`);
const about = { cwd: project, version: '2.1.358' };
claude.add({ type: 'user', uuid: 'a', message: { content: 'Round the total' }, ...about });
claude.add({ type: 'assistant', uuid: 'b', message: { stop_reason: 'end_turn' }, ...about });
const codex = transcript('.codex', 'sessions', '2027', '01', '02', `rollout-2027-01-02T10-00-00-${codexId}.jsonl`);
codex.add({ type: 'session_meta', payload: { id: codexId, cwd: project } });
codex.add({ type: 'event_msg', payload: { type: 'task_started', turn_id: 'c' } });

const rows = JSON.parse(island('status', '--json')).sessions.map(({ id, reason, cwd }) => [id, reason, cwd]);
assert.deepEqual(rows, [
  [codexId, 'thinking', project],
  [claudeId, 'closed', project],
]);
assert.match(island('status'), /Round the total +web shop/);

const watch = spawn(process.execPath, [BIN, 'watch', '--json'], { env, stdio: ['ignore', 'pipe', 'ignore'] });
try {
  const lines = createInterface(watch.stdout);
  const next = async () =>
    JSON.parse((await once(lines, 'line', { signal: AbortSignal.timeout(30_000) }))[0]).providers.codex;
  assert.equal(await next(), 'working');
  codex.add({ type: 'event_msg', payload: { type: 'task_complete', turn_id: 'c' } });
  assert.equal(await next(), 'your-turn');
} finally {
  watch.kill();
}

writeFileSync(
  join(bin, 'cli.js'),
  `const fs = require('fs');
const message = fs.readFileSync(0, 'utf8');
fs.writeFileSync(__dirname + '/call.json', JSON.stringify({ args: process.argv.slice(2), cwd: process.cwd(), message }));
for (const [type, fields] of [['user', { content: message }], ['assistant', { stop_reason: 'end_turn' }]]) {
  const record = { type, uuid: crypto.randomUUID(), timestamp: new Date().toISOString(), message: fields };
  fs.appendFileSync(${JSON.stringify(claude.path)}, JSON.stringify(record) + '\\n');
}
console.log('{"type":"result","is_error":false,"session_id":"${claudeId}"}');`,
);
const message = '-go on & echo "100%" %PATH% | 完成';
island('trigger', 'add', claudeId, '--every', '5', `--message=${message}`);
const SHIMS = {
  npm: '@ECHO off\r\nSET dp0=%~dp0\r\nnode  "%dp0%\\cli.js" %*\r\n',
  other: '@node "%USERPROFILE%\\npm\\cli.js" %*\r\n',
};
for (const [kind, shim] of Object.entries(SHIMS)) {
  writeFileSync(join(bin, 'claude.cmd'), shim);
  writeFileSync(join(bin, 'call.json'), '{}');
  assert.match(island('trigger', 'run', claudeId), /Resumed/, kind);
  const call = JSON.parse(readFileSync(join(bin, 'call.json'), 'utf8'));
  assert.deepEqual(
    [call.args.slice(0, 3), call.cwd, call.message],
    [['-p', '--resume', claudeId], project, message],
    kind,
  );
}
console.log('status, watch and a trigger through two kinds of .cmd shim work on Windows');
