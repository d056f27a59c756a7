import { asNumber, asText, asTime, parseFields } from '../../core/json.ts';
import { believableStart, type ProcessInfo } from '../../core/processes.ts';
import { outputOf } from './output-of.ts';
import type { ProcessProbe } from './probe.ts';

const AS_JSON_LINES =
  "ForEach-Object { @{ pid = $_.ProcessId; parent = $_.ParentProcessId; name = $_.Name; command = $_.CommandLine; start = $(if ($_.CreationDate) { $_.CreationDate.ToUniversalTime().ToString('o') }) } | ConvertTo-Json -Compress }";

export const parseCim = (output: string, now: number): ProcessInfo[] =>
  output.split('\n').flatMap((line) => {
    const row = parseFields(line.trim()) ?? {};
    const pid = asNumber(row.pid);
    if (pid === null) return [];
    const startedAt = believableStart(asTime(row.start) ?? Number.NaN, now);
    const command = asText(row.command) ?? asText(row.name) ?? '';
    return [{ pid, parent: asNumber(row.parent) ?? 0, startedAt, startTicks: null, tty: null, command }];
  });

async function query(filter?: string): Promise<ProcessInfo[] | null> {
  const script = [
    "$ErrorActionPreference = 'Stop'",
    '[Console]::OutputEncoding = [Text.Encoding]::UTF8',
    `Get-CimInstance Win32_Process ${filter ? `-Filter '${filter.replaceAll("'", "''")}'` : ''} | ${AS_JSON_LINES}`,
    "'end'",
  ].join('; ');
  const output = await outputOf('powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', script]);
  // Only the closing word tells an empty table from a script that never ran.
  return output?.trimEnd().endsWith('end') ? parseCim(output, Date.now()) : null;
}

export const cimProbe: ProcessProbe = {
  spawns: true,
  list: (pids) => query(pids?.map((pid) => `ProcessId=${pid}`).join(' OR ')),
  /** Windows has no stock way to ask who holds a file, so every process of that program is a suspect. */
  async holders(_files, program) {
    const running = await query(`Name LIKE '${program}%'`);
    return { held: new Map(), suspects: running?.map(({ pid }) => pid) ?? null };
  },
};
