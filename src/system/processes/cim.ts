import { asNumber, asText, asTime, parseFields } from '../../core/json.ts';
import { believableStart, type ProcessInfo } from '../../core/processes.ts';
import { SECOND } from '../../core/time.ts';
import { runPowerShell } from '../powershell.ts';
import type { ProcessProbe } from './probe.ts';

/** Just after a login or a sleep, PowerShell is slow to start and WMI can fail once. */
const TIME_LIMIT = 15 * SECOND;
const TRIES = 2;

const AS_JSON_LINES =
  "ForEach-Object { @{ pid = $_.ProcessId; parent = $_.ParentProcessId; name = $_.Name; command = $_.CommandLine; start = $(if ($_.CreationDate) { $_.CreationDate.ToUniversalTime().ToString('o') }) } | ConvertTo-Json -Compress }";

/** Constrained Language Mode cannot choose the console's encoding, and ASCII reads the same in all of them. */
const AS_ASCII =
  "ForEach-Object { if ($_ -cmatch '[^ -~]') { -join ($_.ToCharArray() | ForEach-Object { if ([int]$_ -gt 126) { '\\u{0:x4}' -f [int]$_ } else { $_ } }) } else { $_ } }";

export const parseCim = (output: string, now: number): ProcessInfo[] =>
  output.split('\n').flatMap((line) => {
    const row = parseFields(line.trim()) ?? {};
    const pid = asNumber(row.pid);
    if (pid === null) return [];
    const startedAt = believableStart(asTime(row.start) ?? Number.NaN, now);
    const command = asText(row.command) ?? asText(row.name) ?? '';
    return [{ pid, parent: asNumber(row.parent) ?? 0, startedAt, startTicks: null, tty: null, command }];
  });

/** Prints one line of JSON for each process, and then `end`. */
export const processScript = (filter?: string): string =>
  [
    "$ErrorActionPreference = 'Stop'",
    `Get-CimInstance Win32_Process ${filter ? `-Filter '${filter.replaceAll("'", "''")}'` : ''} | ${AS_JSON_LINES} | ${AS_ASCII}`,
    "'end'",
  ].join('; ');

async function query(filter?: string): Promise<ProcessInfo[] | null> {
  for (let tried = 0; tried < TRIES; tried++) {
    const output = await runPowerShell(processScript(filter), { timeLimit: TIME_LIMIT }).catch(() => null);
    // Only the closing word tells an empty table from a script that never ran.
    if (output?.trimEnd().endsWith('end')) return parseCim(output, Date.now());
  }
  return null;
}

export const cimProbe: ProcessProbe = {
  spawns: true,
  list: (pids) => query(pids?.map((pid) => `ProcessId=${pid}`).join(' OR ')),
  /** Windows has no stock way to ask who holds a file, so every process of that program is a suspect. */
  async holders(_files, program) {
    const running = await query(`Name LIKE '${program}%'`);
    return { held: new Map(), suspects: running?.map(({ pid }) => pid) ?? null };
  },
  foldersOf: async () => new Map(),
};
