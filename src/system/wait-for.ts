import { setTimeout as delay } from 'node:timers/promises';

const PAUSE = 15;

/** Asks again and again, for a wait of seconds at most. Gives the first truthy result, or null when the time is up. */
export async function waitFor<T>(check: () => T, timeLimit: number): Promise<NonNullable<T> | null> {
  const end = performance.now() + timeLimit;
  for (;;) {
    const result = check();
    if (result) return result;
    if (performance.now() >= end) return null;
    await delay(PAUSE);
  }
}
