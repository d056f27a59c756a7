import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, vi } from 'vitest';
import { findProgram } from '../../../src/system/run.ts';
import { BIN, outputOf } from '../../support/home.ts';

const FAKE = join(import.meta.dirname, 'fake-claude.cjs');

export const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 100 });

/** A PATH and a login shell that read nothing outside the home, so that the developer's own CLI is never found. */
export function withoutRealClis(home, bin) {
  if (process.platform === 'win32') return { PATH: [bin, dirname(process.execPath)].join(delimiter) };
  const tools = join(home, 'tools');
  mkdirSync(tools);
  for (const name of ['ps', 'lsof', 'sleep']) {
    const found = findProgram(name, '/bin:/usr/bin:/usr/sbin');
    if (found) symlinkSync(found, join(tools, name));
  }
  const shell = '#!/bin/sh\n[ -f "$HOME/.profile" ] && . "$HOME/.profile"\neval "$4"\n';
  writeFileSync(join(tools, 'shell'), shell, { mode: 0o755 });
  return { PATH: [bin, tools].join(delimiter), SHELL: join(tools, 'shell') };
}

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
  // Windows refuses to replace a file that is being read, so each new value is a line of its own.
  const setClockAhead = (milliseconds) => appendFileSync(clockFile, `${milliseconds}\n`);
  setClockAhead(0);

  const env = {
    HOME: home,
    USERPROFILE: home,
    AGENT_ISLAND_HOME: data,
    CLOCK_FILE: clockFile,
    ...withoutRealClis(home, bin),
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
    overloaded() {
      prompts();
      says('API Error: 529 Overloaded', { isApiErrorMessage: true, error: 'server_error', apiErrorStatus: 529 });
    },
    daemon(extraEnv = {}) {
      const child = start(['daemon'], extraEnv);
      return { process: child, printed: outputOf(child) };
    },
    ledger: () => readJson(ledgerFile),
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
