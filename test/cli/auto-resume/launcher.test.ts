import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isRunning } from '../../../src/system/processes/processes.ts';
import { BIN, outputOf, spawnForTest } from '../../support/home.ts';
import { eventually } from './machine.ts';

const LAUNCHER = join(BIN, '..', '..', 'workers', 'launcher.worker.cjs');

function launch(script, ...args) {
  const folder = mkdtempSync(join(homedir(), 'launch-'));
  const [pid, stop] = ['pid', 'stop'].map((name) => join(folder, name));
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  const launcher = spawnForTest(process.execPath, [LAUNCHER, pid, stop, process.execPath, '-e', script, ...args], {
    env,
  });
  return { launcher, pid, stop, printed: outputOf(launcher) };
}

test("Windows' launcher passes on the input, the arguments, the output and the exit code", async () => {
  const script = `console.log(JSON.stringify([fs.readFileSync(0, 'utf8'), process.argv[1], process.env.ELECTRON_RUN_AS_NODE])); process.exitCode = 3`;
  const { launcher, pid, printed } = launch(script, 'a "b" & %PATH%');
  launcher.stdin.end('订单');
  expect((await launcher.exited)[0]).toBe(3);
  await eventually(() => expect(JSON.parse(printed())).toEqual(['订单', 'a "b" & %PATH%', null]));
  expect(readFileSync(pid, 'utf8')).toBe(String(launcher.pid));
});

test('it ends its CLI when the stop file appears', async () => {
  const { launcher, stop, printed } = launch('console.log(process.pid); setTimeout(() => {}, 60_000)');
  await eventually(() => expect(printed()).toMatch(/\d/));
  writeFileSync(stop, '');
  await launcher.exited;
  expect(isRunning(Number(printed()))).toBe(false);
});
