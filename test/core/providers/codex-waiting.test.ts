import { expect, test } from 'vitest';
import { callOf } from '../../../src/core/providers/codex/calls.ts';
import { isRunning, leavesThreadsToDaemon, mayRun } from '../../../src/core/providers/codex/waiting.ts';
import { MINUTE } from '../../../src/core/time.ts';

const AT = Date.UTC(2027, 0);
const child = (command, startedAt = AT + 1000) => ({ command, startedAt });

test.for([
  ['npm ci', '\\??\\C:\\Windows\\system32\\conhost.exe 0x4', false, false],
  ['npm ci', 'git status', false, true],
  ['npm ci', 'git status', true, false],
  ['npm ci', 'npm cite', true, false],
  ['git commit -m "Größe"', 'pwsh.exe -Command "git commit -m \\"Größe\\""', true, true],
  ['cd web && make all', 'make all', true, true],
])(
  'the approved %j, with a new child %j and other children possible (%j), runs: %j',
  ([cmd, command, others, runs]) => {
    const call = { ...callOf({ name: 'exec_command', arguments: JSON.stringify({ cmd }) }), at: AT };
    expect(isRunning(call, [child(command)], others)).toBe(runs);
  },
);

test('a helper, and a Codex that is younger than an open turn, cannot be running it', () => {
  const turn = { ending: null, activityDate: AT };
  const suspects = [
    child('codex.exe', AT - MINUTE),
    child('codex.exe', AT + MINUTE),
    child('codex.exe app-server proxy', 0),
  ];
  expect(suspects.map((suspect) => mayRun(suspect, turn))).toEqual([true, false, false]);
});

test('only a plain terminal leaves its threads to the daemon', () => {
  const commands = ['codex.exe', 'codex.exe resume 01a2', 'codex.exe --no-daemon', 'codex.exe exec hello'];
  expect(commands.map((command) => leavesThreadsToDaemon(child(command)))).toEqual([true, true, false, false]);
});
