import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { idleProcess } from '../../support/home.ts';
import { machine } from './machine.ts';

vi.setConfig({ testTimeout: 60_000 });

function finished(options = {}) {
  const box = machine(options);
  box.prompts();
  box.says('Which one do you prefer?');
  return {
    ...box,
    send: (flags = [], env = {}) => box.start(['send', box.id, '--message=--the "second" 订单', ...flags], env),
  };
}

test('starts the next turn of a closed session, word for word, and leaves no trigger', async () => {
  const box = finished();
  expect(await box.send()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(box.id) });
  expect(box.calls()).toMatchObject([{ message: '--the "second" 订单' }]);
  expect(await box.list()).toEqual([]);
});

test('does not report success where no output followed', async () => {
  expect(await finished().send([], { FAKE_TURN: 'nothing' })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('outcome unknown'),
  });
});

test('needs a confirmation to start a closed session without approvals', async () => {
  const box = finished({ mode: 'bypassPermissions' });
  expect((await box.send()).stderr).toMatch(/bypassPermissions.*Nothing was sent.*--confirm/s);
  expect(box.calls()).toEqual([]);
  expect((await box.send(['--confirm'])).exitCode).toBe(0);
});

test("refuses inside an agent's own command", async () => {
  const box = finished();
  expect(await box.send([], { CLAUDECODE: '1' })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('CLAUDECODE'),
  });
  expect(box.calls()).toEqual([]);
});

test.runIf(process.platform === 'linux')(
  'copies the text, and says so, where an open session cannot be reached',
  async () => {
    const box = finished();
    const { pid } = idleProcess();
    mkdirSync(join(box.home, '.claude', 'sessions'), { recursive: true });
    writeFileSync(
      join(box.home, '.claude', 'sessions', `${pid}.json`),
      JSON.stringify({ pid, sessionId: box.id, status: 'idle' }),
    );
    writeFileSync(join(box.bin, 'xclip'), '#!/bin/sh\n/bin/cat >"$HOME/clipboard"\n', { mode: 0o755 });
    expect(await box.send([], { WAYLAND_DISPLAY: '' })).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/Not sent. Your text is copied.*no message from outside its terminal/),
    });
    expect(readFileSync(join(box.home, 'clipboard'), 'utf8')).toBe('--the "second" 订单');
    process.kill(pid, 'SIGSTOP');
    const suspended = await box.send([], { WAYLAND_DISPLAY: '' });
    process.kill(pid, 'SIGCONT');
    expect(suspended.stderr).toContain('Run fg');
    expect(box.calls()).toEqual([]);
  },
);
