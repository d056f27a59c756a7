import { createHash } from 'node:crypto';
import { mkdir, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Report } from '../../core/auto-resume/resumer.ts';
import type { Run } from '../../core/auto-resume/trigger.ts';
import { errorCode } from '../../system/files.ts';
import { dataFolder } from '../store/data-folder.ts';
import { resumerOf } from './resumers.ts';

const OUTPUT_TAIL_BYTES = 2 * 1024 * 1024;
const FILES = ['stdin', 'stdout', 'stderr', 'pid', 'stop'] as const;

export const digestOf = (content: string): string => createHash('sha256').update(content).digest('hex');

export const runId = (uid: string, dueKey: string): string => digestOf(`${uid} ${dueKey}`).slice(0, 16);

const folderOf = (id: string): string => join(dataFolder(), 'attempts', id);

const claimOf = (id: string, tries: number): string => (tries > 1 ? join(folderOf(id), `try-${tries}`) : folderOf(id));

export const runFile = (id: string, name: (typeof FILES)[number]): string => join(folderOf(id), name);

/** Making a folder is exclusive, so of all processes only one ever gets true for a try. */
export async function claim(id: string, tries = 1): Promise<boolean> {
  await mkdir(dirname(claimOf(id, tries)), { recursive: true, mode: 0o700 });
  try {
    await mkdir(claimOf(id, tries), { mode: 0o700 });
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
  if (tries > 1) await dropOutput(id);
  return true;
}

export const releaseClaim = (id: string, tries: number): Promise<void> =>
  rm(claimOf(id, tries), { recursive: true, force: true });

export const dropClaim = (id: string): Promise<void> => releaseClaim(id, 1);

/** What a run printed quotes its conversation, so it is kept no longer than it is needed. */
export async function dropOutput(id: string): Promise<void> {
  await Promise.allSettled(FILES.map((name) => rm(runFile(id, name))));
}

export async function outputOf(id: string, name: 'stdout' | 'stderr'): Promise<string> {
  const file = await open(runFile(id, name)).catch(() => null);
  return file ? text(file.createReadStream({ start: Math.max(0, (await file.stat()).size - OUTPUT_TAIL_BYTES) })) : '';
}

export const reportOf = async ({ id, provider, sessionId }: Run): Promise<Report> =>
  (await resumerOf(provider)).report(await outputOf(id, 'stdout'), await outputOf(id, 'stderr'), sessionId);
