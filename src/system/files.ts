import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { type Fields, parseFields } from '../core/json.ts';
import { failure } from '../core/messages/message.ts';

const MAX_SMALL_FILE_BYTES = 16 * 1024 * 1024;

const utf8 = new TextDecoder();

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

export const isMissing = (error: unknown): boolean => errorCode(error) === 'ENOENT';

/** For files that come and go, where a failure means only that there is nothing to learn. */
export function orNull<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}

export const statOf = (path: string): Stats | null => orNull(() => statSync(path, { throwIfNoEntry: false })) ?? null;

export const namesIn = (folder: string): string[] | null => orNull(() => readdirSync(folder));

/** Changes whenever the file does. Windows can freeze the time of a file that is held open, but not its size. */
export const signatureOf = (stats: Stats | null): string => (stats ? `${stats.size} ${stats.mtimeMs}` : '');

/** Opens without blocking and checks first, so that a pipe with a file's name cannot hang the reader. */
export function withFile<T>(path: string, use: (descriptor: number, stats: Stats) => T): T {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw failure({ code: 'not-a-regular-file' });
    return use(descriptor, stats);
  } finally {
    closeSync(descriptor);
  }
}

export const readText = (path: string): string =>
  withFile(path, (descriptor, { size }) => {
    if (size > MAX_SMALL_FILE_BYTES)
      throw failure({ code: 'file-too-large', megabytes: MAX_SMALL_FILE_BYTES / 2 ** 20 });
    return utf8.decode(readFileSync(descriptor));
  });

export const readFields = (path: string): Fields | null => orNull(() => parseFields(readText(path)));

/** A path as people type it, where `~` is the home folder. */
export const fullPath = (path: string): string => resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));

/** A folder as a program that runs in it would name it. One that is not on this machine stays as it was typed. */
export const realFolder = (path: string): string =>
  orNull(() => realpathSync(fullPath(path))) ?? (path.startsWith('~') ? fullPath(path) : path);
