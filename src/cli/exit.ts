/** Being told to stop is how a long-running command normally ends. */
export function exitOnSignals(cleanUp: () => void): void {
  process.on('exit', cleanUp);
  if (process.listenerCount('SIGINT') > 0) return;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => process.exit(0));
}
