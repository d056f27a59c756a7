import { readSync } from 'node:fs';
import type { Adapter } from '../../../core/state/events.ts';
import { CHUNK_BYTES, type ReadBytes } from '../../../core/transcript/lines.ts';
import { type Reading, readOn, readTail } from '../../../core/transcript/reading.ts';
import { causeOf, isMissing, signatureOf, statOf, withFile } from '../../../system/files.ts';

const SEAM_BYTES = 512;

const chunk = Buffer.allocUnsafeSlow(2 * CHUNK_BYTES);

/** Keeps a window of the file, because lines are read right after the chunk that they were found in. */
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

/** Follows one transcript, reading each byte once. */
export class TranscriptFile {
  reading: Reading | null = null;
  modifiedAt = 0;
  size = 0;
  /** Why it cannot be read. */
  failure: string | null = null;
  isMissing = false;
  private signature: string | null = null;
  /** The last bytes read. If they change, the file was replaced rather than appended to. */
  private seam = Buffer.alloc(0);

  constructor(
    readonly path: string,
    private readonly adapter: Adapter,
    private readonly isSubagent: boolean,
  ) {}

  /** Whether anything changed. */
  update(): boolean {
    if (this.failure === null && signatureOf(statOf(this.path)) === this.signature) return false;
    const before = this.failure;
    this.failure = null;
    this.isMissing = false;
    try {
      withFile(this.path, (descriptor, stats) => {
        const { size, mtimeMs: modifiedAt } = stats;
        const read = readerOf(descriptor);
        const seamBefore = (end: number): Uint8Array => read(Math.max(0, end - SEAM_BYTES), Math.min(end, SEAM_BYTES));
        const view = { adapter: this.adapter, isSubagent: this.isSubagent, read, size, modifiedAt };
        const grown = size > this.size && this.seam.equals(seamBefore(this.size)) ? this.reading : null;
        this.reading = grown ? readOn(view, grown) : readTail(view);
        Object.assign(this, { size, modifiedAt, signature: signatureOf(stats), seam: Buffer.from(seamBefore(size)) });
      });
    } catch (error) {
      this.isMissing = isMissing(error);
      this.signature = '';
      if (!this.isMissing) this.failure = causeOf(error);
    }
    return this.failure === null || this.failure !== before;
  }
}
