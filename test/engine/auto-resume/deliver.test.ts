import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newAttempt } from '../../../src/core/auto-resume/ledger.ts';
import { codexResumer } from '../../../src/core/providers/codex/resumer.ts';
import { claim } from '../../../src/engine/auto-resume/attempt-folder.ts';
import { deliver } from '../../../src/engine/auto-resume/deliver.ts';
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
  const route = codexResumer.route({ session, standing: { hasQueue: true }, message: 'go', argumentsAreSafe: true });
  const cli = {
    file: process.execPath,
    args: [script],
    env: { ...process.env, ...complaints },
    argumentsAreSafe: true,
  };
  await claim(id);
  const result = await deliver(newAttempt(id, triggerFor(session), NOW), route, 'go', { session, cli }).catch(String);
  return [readFileSync(calls, 'utf8').trim(), result];
}

test('a message is queued only after the resume was refused for an open session', async () => {
  const exec = 'thread a already has an active writer';
  expect(await callsWhen('a', { exec })).toEqual(['exec queue', { route: 'queue' }]);
  expect(await callsWhen('b', { exec: 'out of memory' })).toMatchObject(['exec', { process: {} }]);
  expect(await callsWhen('c', { exec, queue: 'archived' })).toEqual([
    'exec queue',
    expect.stringContaining('archived'),
  ]);
});
