import { writeFileSync } from 'node:fs';
import type { Invocation } from '../../core/auto-resume/resumer.ts';
import type { Run } from '../../core/auto-resume/trigger.ts';
import type { ProcessClaim } from '../../core/processes.ts';
import { orNull, readText, statOf } from '../../system/files.ts';
import { type Launched, launch } from '../../system/launcher/launcher.ts';
import { isRunning, livenessOf } from '../../system/processes/processes.ts';
import type { Cli } from './find-cli.ts';
import { runFile } from './run-folder.ts';

export function startCli({ id }: Run, cli: Cli, { args, stdin }: Invocation, cwd: string): Promise<Launched> {
  const files = {
    stdin: runFile(id, 'stdin'),
    stdout: runFile(id, 'stdout'),
    stderr: runFile(id, 'stderr'),
    pid: runFile(id, 'pid'),
    stop: runFile(id, 'stop'),
  };
  writeFileSync(files.stdin, stdin ?? '', { mode: 0o600 });
  return launch({ file: cli.file, args: [...cli.args, ...args], env: cli.env, cwd, files });
}

/** The process of ours that runs the turn. Its own note stands in where we died before we could record it. */
export function processOf({ id, route, process }: Run): ProcessClaim | null {
  if (process || route !== 'command') return process;
  const pid = Number(orNull(() => readText(runFile(id, 'pid'))));
  return pid > 1 ? { pid, startTicks: null, runningAt: statOf(runFile(id, 'pid'))?.mtimeMs ?? null } : null;
}

/** The process table can cost a spawn, so a pid that `isKnown` to be the run's is not checked for reuse. */
export const isAlive = async (claim: ProcessClaim, isKnown: boolean): Promise<boolean> =>
  isKnown ? isRunning(claim.pid) : (await livenessOf([claim]))[0] !== 'gone';

/** Ends a run's process with all that it started, and says whether it could. A pid that may have been reused is left alone. */
export async function endProcess(run: Run, claim: ProcessClaim, signal: 'SIGTERM' | 'SIGKILL'): Promise<boolean> {
  if (process.platform === 'win32') return orNull(() => writeFileSync(runFile(run.id, 'stop'), '')) !== null;
  const [liveness] = await livenessOf([claim]);
  if (liveness === 'alive') orNull(() => process.kill(-claim.pid, signal));
  return liveness !== 'unknown';
}
