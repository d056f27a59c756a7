import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';

export interface Launch {
  file: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** Its streams, where its pid is written before it starts, and on Windows the file whose appearing ends it. */
  files: Record<'stdin' | 'stdout' | 'stderr' | 'pid' | 'stop', string>;
}

export interface Launched {
  pid: number;
  exitCode: Promise<number | null>;
}

/** The program and its arguments reach the shell as parameters, and are never read as a script. */
const NOTE_PID_AND_BECOME = 'echo $$ >"$0" && exec "$@"';

/**
 * Starts a program that outlives us. It reads and writes files, since a pipe would break when we quit.
 * The new process notes its own pid, so that it can be found however soon we die.
 */
export async function launch({ file, args, env, cwd, files }: Launch): Promise<Launched> {
  const isWindows = process.platform === 'win32';
  const before = isWindows
    ? [join(__dirname, '..', 'workers', 'launcher.worker.cjs'), files.pid, files.stop]
    : ['-c', NOTE_PID_AND_BECOME, files.pid];
  const stdio = [openSync(files.stdin, 'r'), openSync(files.stdout, 'w', 0o600), openSync(files.stderr, 'w', 0o600)];
  try {
    const child = spawn(isWindows ? process.execPath : '/bin/sh', [...before, file, ...args], {
      ...{ cwd, stdio, detached: true, windowsHide: true },
      env: isWindows ? { ...env, ELECTRON_RUN_AS_NODE: '1' } : env,
    });
    const exitCode = new Promise<number | null>((resolve) => child.on('exit', resolve));
    await once(child, 'spawn');
    child.unref();
    return { pid: child.pid as number, exitCode };
  } finally {
    for (const descriptor of stdio) closeSync(descriptor);
  }
}
