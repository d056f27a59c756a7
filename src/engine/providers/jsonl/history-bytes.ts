import { readFileSync, readSync, type Stats } from 'node:fs';
import { failure } from '../../../core/messages/message.ts';
import { CHUNK_BYTES, linesForward, type Span } from '../../../core/transcript/lines.ts';
import { readerOf } from '../../../system/disk/read-bytes.ts';
import { withFile } from '../../../system/files.ts';

export const COMPRESSED = '.zst';
const MOST_UNPACKED_MEGABYTES = 1024;
/** Holds nearly every line with a title. */
const SHORT_LINE_BYTES = 2048;

const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);

/** What a transcript's file holds, once unpacked. */
export interface Bytes {
  stats: Stats;
  size: number;
  /** For the next part in order. The latest such part is kept, whatever `read` is asked for. */
  readOn(position: number, length: number): Buffer;
  read(position: number, length: number): Buffer;
  /** One character for each byte, which costs far less than decoding. */
  textOf(from: number, to: number): string;
}

function plainBytes(descriptor: number, stats: Stats): Bytes {
  const readElsewhere = readerOf(descriptor);
  let start = 0;
  let end = 0;
  return {
    stats,
    size: stats.size,
    readOn(position, length) {
      start = position;
      end = position + readSync(descriptor, chunk, 0, length, position);
      return chunk.subarray(0, end - start);
    },
    read: (position, length) =>
      position >= start && position + length <= end
        ? chunk.subarray(position - start, position - start + length)
        : (readElsewhere(position, length) as Buffer),
    textOf: (from, to) =>
      from >= start && to <= end
        ? chunk.toString('latin1', from - start, to - start)
        : (readElsewhere(from, to - from) as Buffer).toString('latin1'),
  };
}

async function unpackedBytes(path: string): Promise<Bytes> {
  const { Decompress } = await import('fzstd');
  const parts: Uint8Array[] = [];
  let size = 0;
  const stream = new Decompress((part) => {
    parts.push(part);
    size += part.length;
    if (size > MOST_UNPACKED_MEGABYTES * 2 ** 20)
      throw failure({ code: 'file-too-large', megabytes: MOST_UNPACKED_MEGABYTES });
  });
  const stats = withFile(path, (descriptor, stats) => {
    stream.push(readFileSync(descriptor), true);
    return stats;
  });
  const all = Buffer.concat(parts);
  const read = (position: number, length: number): Buffer => all.subarray(position, position + length);
  return { stats, size, read, readOn: read, textOf: (from, to) => all.toString('latin1', from, to) };
}

export const withBytes = async <T>(path: string, use: (bytes: Bytes) => T): Promise<T> =>
  path.endsWith(COMPRESSED)
    ? use(await unpackedBytes(path))
    : withFile(path, (descriptor, stats) => use(plainBytes(descriptor, stats)));

export function lineFrom({ readOn, size }: Bytes, start: number): Span {
  const near = Math.min(size, start + SHORT_LINE_BYTES);
  const [short] = linesForward(readOn, start, near);
  if (short) return short;
  const [long = { start, end: size }] = linesForward(readOn, start, size, near);
  return long;
}
