import { resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { outputOf, spawnForTest } from '../support/home.ts';

/** Runs a command on a desktop of its own, until the test ends. `ON_DESKTOP` names another way to get one. */
export function onDesktop(home, command) {
  const { ON_DESKTOP = resolve(import.meta.dirname, '../../scripts/on-desktop'), ELECTRON_OVERRIDE_DIST_PATH } =
    process.env;
  const env = { ...home.env, ELECTRON_OVERRIDE_DIST_PATH, NODE_DEBUG: 'agent-island' };
  const desktop = spawnForTest(ON_DESKTOP, command, { env, cwd: home.path, detached: true });
  onTestFinished(async () => {
    if (desktop.exitCode === null) process.kill(-desktop.pid, 'SIGTERM');
    await desktop.exited;
  });
  return { log: outputOf(desktop), exited: desktop.exited };
}
