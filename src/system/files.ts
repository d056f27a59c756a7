import { closeSync, constants, fstatSync, openSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { type Fields, parseFields } from '../core/json.ts';

const MAX_SMALL_FILE_BYTES = 16 * 1024 * 1024;

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

export const isMissing = (error: unknown): boolean => errorCode(error) === 'ENOENT';

/** For files that come and go, where a failure means only that there is nothing to learn. */
export function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}

export const statOf = (path: string): Stats | null => attempt(() => statSync(path, { throwIfNoEntry: false })) ?? null;

export const namesIn = (folder: string): string[] | null => attempt(() => readdirSync(folder));

/** Changes whenever the file does. Windows can freeze the time of a file that is held open, but not its size. */
export const signatureOf = (stats: Stats | null): string => (stats ? `${stats.size} ${stats.mtimeMs}` : '');

/** Opens without blocking and checks first, so that a pipe with a file's name cannot hang the reader. */
export function withFile<T>(path: string, use: (descriptor: number, stats: Stats) => T): T {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    return use(descriptor, stats);
  } finally {
    closeSync(descriptor);
  }
}

export const readText = (path: string): string =>
  withFile(path, (descriptor, { size }) => {
    if (size > MAX_SMALL_FILE_BYTES) throw new Error('it is over the limit of 16 MB');
    return new TextDecoder().decode(readFileSync(descriptor));
  });

export const readFields = (path: string): Fields | null => attempt(() => parseFields(readText(path)));

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ELOOP: 'its links form a loop',
  ENOTDIR: 'it is not a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
};

export const causeOf = (error: unknown): string => CAUSES[errorCode(error) ?? ''] ?? (error as Error).message;
