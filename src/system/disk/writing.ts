import { renameSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { causeOf, failure } from '../../core/messages/message.ts';
import { errorCode } from '../files.ts';

/** A lock that a killed process left is taken over after this long, which the retries outlast. */
const STALE_AFTER = 3000;
const LOCK_PATIENCE = 12_000;
const REFUSAL_PATIENCE = 2000;
/** Windows refuses for as long as a reader or a virus scanner has the file open, or its deletion is pending. */
const PASSING_REFUSALS: unknown[] = process.platform === 'win32' ? ['EPERM', 'EACCES', 'EBUSY'] : [];

/** Tries again while another process is in the way. A full or read-only disk fails at once. */
async function patiently<T>(action: () => T | Promise<T>): Promise<T> {
  for (const start = performance.now(); ; await delay(10 + Math.random() * 60)) {
    try {
      return await action();
    } catch (error) {
      const code = errorCode(error);
      const patience = code === 'ELOCKED' ? LOCK_PATIENCE : PASSING_REFUSALS.includes(code) ? REFUSAL_PATIENCE : 0;
      if (performance.now() - start >= patience) throw error;
    }
  }
}

/**
 * Runs a read, change and write of one file while no other process does. Failures name the file and the cause.
 * A process that pauses for long loses the lock, which `isHeld` then says.
 */
export async function withLock<T>(path: string, action: (isHeld: () => boolean) => T | Promise<T>): Promise<T> {
  let isHeld = true;
  const onCompromised = (): void => {
    isHeld = false;
  };
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    const release = await patiently(() => lock(path, { realpath: false, stale: STALE_AFTER, onCompromised }));
    try {
      return await action(() => isHeld);
    } finally {
      await release().catch(() => {});
    }
  } catch (error) {
    throw errorCode(error) ? failure({ code: 'cannot-write', path, cause: causeOf(error) }) : error;
  }
}

let drafts = 0;

/**
 * All or nothing, and for the owner's eyes only. The usual libraries for this write once and ignore
 * a short count, so on a nearly full disk they put half a file in place of a whole one.
 * `onlyIf` is asked in the same instant as the file is replaced. Returns whether it was.
 */
export async function writePrivately(
  path: string,
  content: string | Uint8Array,
  { flush = true, onlyIf = (): boolean => true } = {},
): Promise<boolean> {
  const draft = `${path}.${process.pid}.${drafts++}.tmp`;
  try {
    await writeFile(draft, content, { mode: 0o600, flush });
    return await patiently(() => {
      if (!onlyIf()) return false;
      renameSync(draft, path);
      return true;
    });
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
}
