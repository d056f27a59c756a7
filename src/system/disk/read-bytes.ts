import { readSync } from 'node:fs';
import { CHUNK_BYTES, type ReadBytes } from '../../core/transcript/lines.ts';

const chunk = Buffer.allocUnsafeSlow(2 * CHUNK_BYTES);

/**
 * Keeps a window of the file, because lines are read right after the chunk that they were found in.
 * All readers share that window, so each must be finished with before the next one reads.
 */
export function readerOf(descriptor: number): ReadBytes {
  let start = 0;
  let end = 0;
  return (position, length) => {
    if (position >= start && position + length <= end)
      return chunk.subarray(position - start, position - start + length);
    const target = length > chunk.length ? Buffer.allocUnsafe(length) : chunk;
    const count = readSync(descriptor, target, 0, length, position);
    if (target === chunk) [start, end] = [position, position + count];
    return target.subarray(0, count);
  };
}
