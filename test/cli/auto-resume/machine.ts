import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, vi } from 'vitest';
import { BIN } from '../../support/home.ts';

const FAKE = join(import.meta.dirname, 'fake-claude.cjs');

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });

/** A home with one closed Claude Code session, a stand-in for the CLI, and a clock that can be moved. */
export function machine({ root = '.claude', mode = 'acceptEdits' } = {}) {
  const home = realpathSync.native(mkdtempSync(join(homedir(), 'machine-')));
  const [bin, project, data] = ['bin', 'my shop', 'data'].map((name) => join(home, name));
  const id = randomUUID();
  const transcript = join(home, root, 'projects', 'shop', `${id}.jsonl`);
  for (const folder of [bin, project, dirname(transcript), join(home, root, 'sessions')])
    mkdirSync(folder, { recursive: true });
  writeFileSync(join(bin, 'claude'), `#!/bin/sh\nexec "${process.execPath}" "${FAKE}" "$@"\n`, { mode: 0o755 });
  copyFileSync(FAKE, join(bin, 'claude.cjs'));
  writeFileSync(join(bin, 'claude.cmd'), '@node "%~dp0claude.cjs" %*\r\n');

  const clockFile = join(home, 'clock');
  function setClockAhead(milliseconds) {
    writeFileSync(`${clockFile}.new`, String(milliseconds));
    renameSync(`${clockFile}.new`, clockFile);
  }
  setClockAhead(0);

  const env = {
    HOME: home,
    USERPROFILE: home,
    AGENT_ISLAND_HOME: data,
    CLOCK_FILE: clockFile,
    PATH: [bin, ...(process.platform === 'win32' ? [process.env.PATH] : ['/usr/bin', '/bin', '/usr/sbin'])].join(
      delimiter,
    ),
    SHELL: '/bin/sh',
  };
  function start(args, extraEnv = {}) {
    const preload = ['--require', join(import.meta.dirname, 'mishaps.cjs')];
    const child = execa(process.execPath, [...preload, BIN, ...args], {
      env: { ...env, ...extraEnv },
      reject: false,
      stdin: 'ignore',
    });
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await child;
    });
    return child;
  }
  async function trigger(...args) {
    const result = await start(['trigger', ...args]);
    expect(result.exitCode, result.stderr).toBe(0);
    return result.stdout;
  }

  function write(record, age = 60_000) {
    const stamp = { uuid: randomUUID(), timestamp: new Date(Date.now() - age), cwd: project, version: '2.1.358' };
    appendFileSync(transcript, `${JSON.stringify({ ...stamp, ...record })}\n`);
  }
  const says = (text, fields = {}, age = undefined) =>
    write(
      { type: 'assistant', message: { stop_reason: 'end_turn', content: [{ type: 'text', text }] }, ...fields },
      age,
    );
  const prompts = (permissionMode = mode, age = undefined) =>
    write({ type: 'user', permissionMode, message: { content: 'Fix the basket' } }, age);
  const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
  const ledgerFile = join(data, 'triggers.json');

  return {
    ...{ home, bin, project, data, id, transcript, ledgerFile, start, trigger, write, says, prompts, setClockAhead },
    /** A turn that a limit ended, which lifts in about an hour. */
    meetsLimit(age = undefined) {
      const resetsAt = Math.floor(Date.now() / 60_000) * 60 + 3630;
      prompts(mode, age);
      says(
        "You've hit your 5-hour limit",
        { isApiErrorMessage: true, error: 'rate_limit', quotaLimits: { status: 'rejected', resetsAt } },
        age,
      );
      return resetsAt * 1000;
    },
    list: async () => JSON.parse(await trigger('list', '--json')),
    attempts: () => readJson(ledgerFile).attempts,
    calls: () =>
      existsSync(join(home, 'calls.jsonl'))
        ? readFileSync(join(home, 'calls.jsonl'), 'utf8')
            .split('\n')
            .filter(Boolean)
            .map((line) => JSON.parse(line))
        : [],
  };
}
