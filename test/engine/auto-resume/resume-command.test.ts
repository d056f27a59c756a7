import { execFileSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandText } from '../../../src/core/command-text.ts';
import { resumeCommandText } from '../../../src/engine/auto-resume/resume-command.ts';
import { session } from '../../support/sessions.ts';

const text = (fields, root, account = null) => resumeCommandText(session(fields), { root, account });

test('names the folder, and the root only where it is not the usual one', () => {
  expect(text({}, join(homedir(), '.claude'), 'Personal')).toBe('cd /home/dev/shop-api && claude --resume a');
  expect(text({ provider: 'codex', cwd: null }, '/srv/my codex')).toBe("CODEX_HOME='/srv/my codex' codex resume a");
  expect(text({ cwd: null }, '/srv/.claude')).toBe('CLAUDE_CONFIG_DIR=/srv/.claude claude --resume a');
});

test('is PowerShell for a Windows session', () => {
  expect(text({ cwd: "C:\\it's $x’" }, 'D:\\work')).toBe(
    "Set-Location -LiteralPath 'C:\\it''s $x’’' -ErrorAction Stop; $env:CLAUDE_CONFIG_DIR = 'D:\\work'; claude --resume a",
  );
});

test.runIf(process.platform !== 'win32')('a real shell gives back every word as it was', () => {
  const words = fc.sample(fc.string({ minLength: 1 }), 300).concat("it's\n$HOME `x` 项目");
  const line = commandText({ program: 'printf', args: ['%s\\0', ...words], cwd: null, env: {} });
  expect(execFileSync('sh', ['-c', line], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(words);
});
