// These need the real PowerShell, as `pwsh`.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { commandText } from '../../src/core/command-text.ts';
import { SIGNATURE_SCRIPT } from '../../src/engine/doctor/signature.ts';
import { playersOf } from '../../src/main/os/sound.ts';
import { raiseScript } from '../../src/system/desktop/windows.ts';
import { powershellArguments } from '../../src/system/powershell.ts';
import { parseCim, processScript } from '../../src/system/processes/cim.ts';

const ODD = 'C:\\Zoë’s 李 😀 $(x)';

const pwsh = (script: string, env = {}): string =>
  execFileSync('pwsh', powershellArguments(script), {
    encoding: 'utf8',
    env: { ...process.env, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off', ...env },
  });

/** By the file that holds them. */
const SCRIPTS = {
  'system/processes/cim.ts': [processScript(), processScript('ProcessId=4'), processScript("Name LIKE 'codex%'")],
  'system/desktop/windows.ts': [raiseScript([[100, 101], [200]])],
  'engine/doctor/signature.ts': [SIGNATURE_SCRIPT],
  'main/os/sound.ts': [playersOf('win32', ODD)[0].at(-1)],
  'core/command-text.ts': [commandText({ program: 'agent', args: [ODD], cwd: ODD, env: { ROOT: ODD } })],
};

/** Windows has PowerShell 5.1, which lacks the operators that came with 7. */
const FAULTS = `foreach ($script in $env:SCRIPTS | ConvertFrom-Json) {
  $tokens = $errors = $null
  [void][Management.Automation.Language.Parser]::ParseInput($script, [ref]$tokens, [ref]$errors)
  $errors.Message
  ($tokens | Where-Object Kind -match '^(AndAnd|OrOr|Question)').Text
}`;
const faultsOf = (scripts: string[]): string => pwsh(FAULTS, { SCRIPTS: JSON.stringify(scripts) }).trim();

test('every script parses', () => {
  expect(faultsOf(Object.values(SCRIPTS).flat())).toBe('');
  expect(faultsOf(['if ($a) {', '$a ?? 1'])).toMatch(/Missing closing[\s\S]*\?\?/);
});

test('no file starts PowerShell with a script that is not parsed here', () => {
  const source = resolve(import.meta.dirname, '../../src');
  const starters = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && file !== 'system/powershell.ts')
    .filter((file) =>
      /runPowerShell\(|powershellArguments\(|-NoProfile/.test(readFileSync(join(source, file), 'utf8')),
    );
  expect(Object.keys(SCRIPTS)).toEqual(expect.arrayContaining(starters));
});

test('the process table is read in Constrained Language Mode, whatever the code page', () => {
  const output = pwsh(
    `$rows = @(
  [pscustomobject]@{ ProcessId = 8; ParentProcessId = 4; Name = 'a.exe'; CommandLine = $env:ODD; CreationDate = [datetime]'2020-01-02T03:04:05Z' },
  [pscustomobject]@{ ProcessId = 4; ParentProcessId = 0; Name = 'System'; CommandLine = $null; CreationDate = $null })
function Get-CimInstance { $rows }
$ExecutionContext.SessionState.LanguageMode = 'ConstrainedLanguage'
Invoke-Expression '$ExecutionContext.SessionState.LanguageMode -as [string]'
Invoke-Expression $env:SCRIPT`,
    { ODD, SCRIPT: processScript() },
  );
  expect(output).toMatch(/^ConstrainedLanguage\n[ -~\n]*\nend\n$/);
  expect(parseCim(output, Date.now())).toMatchObject([
    { pid: 8, parent: 4, command: ODD, startedAt: Date.parse('2020-01-02T03:04:05Z') },
    { pid: 4, command: 'System', startedAt: null },
  ]);
});
