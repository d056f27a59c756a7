import { createHash } from 'node:crypto';
import { mkdir, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Report } from '../../core/auto-resume/resumer.ts';
import type { Attempt } from '../../core/auto-resume/trigger.ts';
import { resumerOf } from '../../core/providers/by-id.ts';
import { errorCode } from '../../system/files.ts';
import { dataFolder } from '../store/data-folder.ts';

const OUTPUT_TAIL_BYTES = 2 * 1024 * 1024;

export const attemptId = (uid: string, occasionKey: string): string =>
  createHash('sha256').update(`${uid} ${occasionKey}`).digest('hex').slice(0, 16);

const folderOf = (id: string): string => join(dataFolder(), 'attempts', id);

export const attemptFile = (id: string, name: 'stdin' | 'stdout' | 'stderr'): string => join(folderOf(id), name);

/** Making the folder is exclusive, so of all processes only one ever gets true for an id. */
export async function claim(id: string): Promise<boolean> {
  await mkdir(dirname(folderOf(id)), { recursive: true, mode: 0o700 });
  try {
    await mkdir(folderOf(id), { mode: 0o700 });
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}

export const dropClaim = (id: string): Promise<void> => rm(folderOf(id), { recursive: true, force: true });

/** What a run printed quotes its conversation, so it is kept no longer than it is needed. */
export async function dropOutput(id: string): Promise<void> {
  await Promise.allSettled((['stdin', 'stdout', 'stderr'] as const).map((name) => rm(attemptFile(id, name))));
}

export async function outputOf(id: string, name: 'stdout' | 'stderr'): Promise<string> {
  const file = await open(attemptFile(id, name)).catch(() => null);
  return file ? text(file.createReadStream({ start: Math.max(0, (await file.stat()).size - OUTPUT_TAIL_BYTES) })) : '';
}

export const reportOf = async ({ id, provider, sessionId }: Attempt): Promise<Report> =>
  resumerOf(provider).report(await outputOf(id, 'stdout'), await outputOf(id, 'stderr'), sessionId);
