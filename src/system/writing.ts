import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';
import stubborn from 'stubborn-fs';
import { causeOf, failure } from '../core/messages/message.ts';
import { errorCode } from './files.ts';

/** A lock that a killed process left is taken over after this long, which the retries outlast. */
const STALE_AFTER = 3000;
const RETRIES = { retries: 120, minTimeout: 10, maxTimeout: 100, randomize: true };

/** Runs a read, change and write of one file while no other process does. Failures name the file and the cause. */
export async function withLock<T>(path: string, action: () => T | Promise<T>): Promise<T> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    const release = await acquire(path);
    try {
      return await action();
    } finally {
      await release().catch(() => {});
    }
  } catch (error) {
    throw errorCode(error) ? failure({ code: 'cannot-write', path, cause: causeOf(error) }) : error;
  }
}

async function acquire(path: string): Promise<() => Promise<void>> {
  const options = { realpath: false, stale: STALE_AFTER, onCompromised: (): void => {} };
  // The library would also retry a full or read-only disk.
  return lock(path, options).catch((error: unknown) => {
    if (errorCode(error) !== 'ELOCKED') throw error;
    return lock(path, { ...options, retries: RETRIES });
  });
}

/** Windows refuses for as long as a reader or a virus scanner has either file open. */
export const replace = (draft: string, path: string): Promise<void> =>
  stubborn.retry.rename({ timeout: 2000 })(draft, path);

/**
 * All or nothing, and for the owner's eyes only. The usual libraries for this write once and ignore
 * a short count, so on a nearly full disk they put half a file in place of a whole one.
 */
export async function writePrivately(path: string, content: string | Uint8Array, { flush = true } = {}): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, content, { mode: 0o600, flush });
    await replace(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
