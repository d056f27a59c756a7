import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newRun } from '../../../src/core/auto-resume/runs.ts';
import { codexResumer } from '../../../src/core/providers/codex/resumer.ts';
import { deliver } from '../../../src/engine/auto-resume/deliver.ts';
import { claim } from '../../../src/engine/auto-resume/run-folder.ts';
import { limited, NOW, triggerFor } from '../../core/auto-resume/support.ts';

const FAKE_CODEX = `
  const command = process.argv[2];
  require('fs').appendFileSync('calls', command + ' ');
  const complaint = process.env[command];
  if (complaint) console.error('Error: ' + complaint), (process.exitCode = 1);
`;

/** Delivers to a Codex session of which it is not known whether it is open, as on Windows. */
async function callsWhen(id, complaints) {
  const [script, calls] = ['codex.cjs', 'calls'].map((name) => join(homedir(), name));
  writeFileSync(script, FAKE_CODEX);
  writeFileSync(calls, '');
  const session = limited({ provider: 'codex', open: null, cwd: homedir() });
  const route = codexResumer.route({ session, settings: { hasQueue: true }, message: 'go', argumentsAreSafe: true });
  const cli = {
    file: process.execPath,
    args: [script],
    env: { ...process.env, ...complaints },
    argumentsAreSafe: true,
  };
  await claim(id);
  const result = await deliver(newRun(id, triggerFor(session), NOW), route, triggerFor(session), { session }, cli);
  return [readFileSync(calls, 'utf8').trim(), result];
}

test('a message is queued only after the resume was refused for an open session', async () => {
  const exec = 'thread a already has an active writer';
  expect(await callsWhen('a', { exec })).toEqual(['exec queue', { route: 'queue' }]);
  expect(await callsWhen('b', { exec: 'out of memory' })).toMatchObject(['exec', { process: {} }]);
  expect(await callsWhen('c', { exec, queue: 'archived' })).toMatchObject([
    'exec queue',
    { obstacle: 'launch', detail: expect.stringContaining('archived') },
  ]);
});
