import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '../core/time.ts';

const TIME_LIMIT = 5 * SECOND;

let answer: Promise<NodeJS.ProcessEnv> | undefined;

/** What the user's login shell exports, which an app started from the desktop lacks. Empty if the shell fails or hangs. */
export function loginEnvironment(): Promise<NodeJS.ProcessEnv> {
  answer ??= import('shell-env').then(({ shellEnv }) => shellEnv()).catch(() => ({}));
  // A slow shell is still heard by whoever asks later.
  return Promise.race([answer, delay(TIME_LIMIT, {}, { ref: false })]);
}
