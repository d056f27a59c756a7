import { chmodSync, closeSync, openSync, readSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { causeOf } from '../../../src/core/messages/message.ts';
import { processes } from '../../../src/system/processes/processes.ts';
import { psProbe } from '../../../src/system/processes/ps.ts';
import { findProgram, run } from '../../../src/system/run.ts';
import { scratchHome, spawnForTest } from '../../support/home.ts';

const node = (script: string, options = {}) => run(process.execPath, ['-e', script], options);

test('a program gets its input and added variables, and an agreed status is no failure', async () => {
  const script = 'console.log(fs.readFileSync(0, "utf8"), process.env.WORD); process.exitCode = 1';
  expect(await node(script, { input: '订单', env: { WORD: '$x' }, okStatus: 1 })).toBe('订单 $x\n');
});

test.for([
  ['foreign', () => node('console.error("No such pane"); process.exit(2)')],
  ['program-failed', () => node('process.exit(2)')],
  ['program-silent', () => node('setInterval(() => {}, 1000)', { timeLimit: 50 })],
  ['program-missing', () => run('no-such-program', [])],
])('a failure is told as %s', async ([code, start]) => {
  expect(await start().catch(causeOf)).toMatchObject({ code });
});

test('a program is taken only from an absolute folder of the PATH, and never for a script of its name', () => {
  const home = scratchHome();
  const file = home.write(process.platform === 'win32' ? 'bin/agent.exe' : 'bin/agent', '');
  chmodSync(file, 0o755);
  chmodSync(home.write('first/agent.js', ''), 0o755);
  const [first, bin] = [join(home.path, 'first'), join(home.path, 'bin')];
  expect(findProgram('agent', [first, bin].join(delimiter))).toBe(file);
  // From another drive there is no relative path.
  const fromHere = relative('.', bin).replace(/^\w:.*/, '');
  expect(findProgram('agent', ['', '.', fromHere].join(delimiter))).toBeNull();
});

test.runIf(process.platform !== 'win32')("a process's folder is told in any script", async () => {
  const cwd = join(scratchHome().write('订单 é/file', ''), '..');
  const { pid } = spawnForTest(process.execPath, ['-e', 'process.stdin.resume()'], { cwd });
  for (const probe of [processes, psProbe]) expect(await probe.foldersOf([pid])).toEqual(new Map([[pid, cwd]]));
});

test.runIf(process.platform === 'linux')('how far a process has read a file is told', () => {
  const file = scratchHome().write('log', 'twelve bytes');
  const descriptor = openSync(file, 'r');
  readSync(descriptor, Buffer.alloc(6));
  expect(processes.offsetsIn(process.pid, file)).toEqual([6]);
  closeSync(descriptor);
});
