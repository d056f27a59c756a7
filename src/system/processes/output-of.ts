const TIME_LIMIT = 10_000;

/**
 * What a system tool printed, or null if it could not run. `ps` and `lsof` exit with 1
 * when they merely find nothing, which `emptyStatus` allows for.
 */
export async function outputOf(program: string, args: string[], emptyStatus?: number): Promise<string | null> {
  const { execFile } = await import('node:child_process');
  const env = { ...process.env, LC_ALL: '', LC_TIME: 'C', LC_CTYPE: 'en_US.UTF-8', TZ: 'UTC' };
  return new Promise((resolve) => {
    execFile(
      program,
      args,
      { env, timeout: TIME_LIMIT, maxBuffer: 64 * 1024 * 1024, windowsHide: true },
      (error, stdout) => resolve(!error || (emptyStatus !== undefined && error.code === emptyStatus) ? stdout : null),
    );
  });
}
