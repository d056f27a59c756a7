import { closeSync, openSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import type { Invocation } from '../../core/auto-resume/resumer.ts';
import { attemptFile } from './attempt-folder.ts';
import type { Cli } from './find-cli.ts';

export interface Launched {
  pid: number;
  exitCode: Promise<number | undefined>;
}

/** Starts a CLI that outlives us. It reads and writes files, since a pipe would break when we quit. */
export async function launch(attemptId: string, cli: Cli, { args, stdin }: Invocation, cwd: string): Promise<Launched> {
  writeFileSync(attemptFile(attemptId, 'stdin'), stdin ?? '', { mode: 0o600 });
  const stdio = [
    openSync(attemptFile(attemptId, 'stdin'), 'r'),
    openSync(attemptFile(attemptId, 'stdout'), 'w', 0o600),
    openSync(attemptFile(attemptId, 'stderr'), 'w', 0o600),
  ];
  try {
    const child = execa(cli.file, [...cli.args, ...args], {
      cwd,
      env: cli.env,
      extendEnv: false,
      // The types of execa allow only the first few descriptors.
      stdio: stdio as [0, 1, 2],
      // Detached, cmd.exe gives its child a console in place of our files. That child outlives us as it is.
      detached: cli.argumentsAreSafe,
      cleanup: false,
      reject: false,
    });
    if (child.pid === undefined) throw new Error((await child).originalMessage);
    child.unref();
    return { pid: child.pid, exitCode: child.then(({ exitCode }) => exitCode) };
  } finally {
    for (const descriptor of stdio) closeSync(descriptor);
  }
}
