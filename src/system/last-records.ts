import { readSync } from 'node:fs';
import { type Fields, parseFields } from '../core/json.ts';
import { orNull, withFile } from './files.ts';

const TAIL_BYTES = 2 * 1024 * 1024;

/** Those of a transcript's newest records that have one of these words in them, oldest first. */
export function lastRecordsWith(path: string, words: string[]): Fields[] {
  const tail = orNull(() =>
    withFile(path, (descriptor, { size }) => {
      const bytes = Buffer.allocUnsafe(Math.min(size, TAIL_BYTES));
      return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, bytes.length, size - bytes.length));
    }),
  );
  return (tail ?? '')
    .split('\n')
    .filter((line) => words.some((word) => line.includes(word)))
    .map(parseFields)
    .filter((record) => record !== null);
}
