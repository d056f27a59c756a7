import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { version } from '../../../package.json';
import type { Digest, Digested } from '../../core/report/digest.ts';
import type { Transcript } from '../../core/report/sessions.ts';
import { orNull, withFile } from '../../system/files.ts';
import { dataFolder } from '../store/data-folder.ts';

/** Prices and the rules of reading come with a release, so another release's digests are not used. */
const FORMAT = `5 ${version}`;
/** A short period loads, and a busy session rewrites, only a part of the cache. */
const SHARDS = 16;
const MAX_SHARD_BYTES = 256 * 1024 * 1024;
/** A checksum of all that follows it, and the sizes of the rows and the bookmarks. Then come those two, and an index. */
const HEADER_BYTES = 16;

type Shard = Map<string, Digested>;
/** A digest, with the lengths of its tables and its bookmark in their place. */
type Stored = Omit<Digest, Table> &
  Record<Table | 'bookmark', number> & { path: string; size: number; changedAt: number };
type Table = 'responses' | 'sums' | 'moments';

/** A session's id ends in a random digit or letter. */
const shardOf = ({ id }: Transcript): number => (Number.parseInt(id.slice(-1), 36) || 0) % SHARDS;

function decode(bytes: Buffer): Shard {
  const shard: Shard = new Map();
  if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(4))) return shard;
  const rowBytes = bytes.readUInt32LE(4);
  const [format, index]: [string, Stored[]] = JSON.parse(
    bytes.toString('utf8', HEADER_BYTES + rowBytes + bytes.readUInt32LE(8)),
  );
  if (format !== FORMAT) return shard;
  const { buffer } = bytes;
  let row = bytes.byteOffset + HEADER_BYTES;
  let bookmark = row + rowBytes;
  function table(cells: number): Float64Array {
    row += 8 * cells;
    return new Float64Array(buffer, row - 8 * cells, cells);
  }
  for (const stored of index) {
    const { cwd, branch, parent, movedTo, titleAt, open, lastAt, models, subtotals, size, changedAt } = stored;
    const digest = {
      cwd,
      branch,
      parent,
      movedTo,
      titleAt,
      open,
      lastAt,
      models,
      subtotals,
      responses: table(stored.responses),
      sums: table(stored.sums),
      moments: table(stored.moments),
    };
    shard.set(stored.path, { size, changedAt, digest, bookmark: new Uint8Array(buffer, bookmark, stored.bookmark) });
    bookmark += stored.bookmark;
  }
  return shard;
}

function encode(shard: Shard): Buffer {
  const rows: Uint8Array[] = [];
  const bookmarks: Uint8Array[] = [];
  const index = Array.from(shard, ([path, { size, changedAt, bookmark, digest }]): Stored => {
    const { responses, sums, moments } = digest;
    for (const cells of [responses, sums, moments])
      rows.push(new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength));
    bookmarks.push(bookmark);
    const lengths = {
      responses: responses.length,
      sums: sums.length,
      moments: moments.length,
      bookmark: bookmark.length,
    };
    return Object.assign({ path, size, changedAt }, digest, lengths);
  });
  const sizeOf = (parts: Uint8Array[]): number => parts.reduce((sum, { length }) => sum + length, 0);
  const bytes = Buffer.concat([
    Buffer.alloc(HEADER_BYTES),
    ...rows,
    ...bookmarks,
    Buffer.from(JSON.stringify([FORMAT, index])),
  ]);
  bytes.writeUInt32LE(sizeOf(rows), 4);
  bytes.writeUInt32LE(sizeOf(bookmarks), 8);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
  return bytes;
}

/** The digests of transcripts, kept between runs. Whatever goes wrong with it costs only time. */
export class DigestCache {
  private readonly folder = join(dataFolder(), 'report-cache');
  private readonly shards = new Map<number, Shard>();
  private readonly changed = new Set<number>();

  get(transcript: Transcript): Digested | undefined {
    return this.shard(shardOf(transcript)).get(transcript.path);
  }

  set(transcript: Transcript, digested: Digested): void {
    this.shard(shardOf(transcript)).set(transcript.path, digested);
    this.changed.add(shardOf(transcript));
  }

  /** Needs no lock: when two runs write at once, either one's shard is right. */
  async save(transcripts: Transcript[]): Promise<void> {
    if (this.changed.size === 0) return;
    const existing = new Set(transcripts.map(({ path }) => path));
    const { writePrivately } = await import('../../system/disk/writing.ts');
    orNull(() => mkdirSync(this.folder, { recursive: true, mode: 0o700 }));
    for (const index of this.changed) {
      const kept = new Map([...this.shard(index)].filter(([path]) => existing.has(path)));
      // A shard that a power cut tears fails its checksum, so there is no need to wait for the disk.
      await writePrivately(this.pathOf(index), encode(kept), { flush: false }).catch(() => {});
    }
  }

  private pathOf(index: number): string {
    return join(this.folder, `${index}.bin`);
  }

  private shard(index: number): Shard {
    let shard = this.shards.get(index);
    if (shard) return shard;
    const load = (descriptor: number, { size }: { size: number }): Shard | null =>
      size > MAX_SHARD_BYTES ? null : decode(readFileSync(descriptor));
    shard = orNull(() => withFile(this.pathOf(index), load)) ?? new Map();
    this.shards.set(index, shard);
    return shard;
  }
}
