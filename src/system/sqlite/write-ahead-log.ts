import { readSync } from 'node:fs';

const HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const MAGIC = 0x377f0682;

type Checksum = [number, number];

function addTo([first, second]: Checksum, view: DataView, start: number, end: number, isLittle: boolean): Checksum {
  for (let at = start; at < end; at += 8) {
    first = (first + view.getInt32(at, isLittle) + second) | 0;
    second = (second + view.getInt32(at + 4, isLittle) + first) | 0;
  }
  return [first, second];
}

const isStoredAt = (view: DataView, at: number, [first, second]: Checksum): boolean =>
  view.getInt32(at) === first && view.getInt32(at + 4) === second;

/**
 * Where the newest committed copy of each page lies in a database's `-wal` file. SQLite keeps this in
 * shared memory, which cannot be used without a lock. Each frame is checked once.
 */
export class WriteAheadLog {
  /** Changes when the log starts over, which makes every offset void. Empty while there is no log. */
  generation = '';
  pageSize = 0;
  /** The database's length after the last commit; 0 before the first. */
  pageCount = 0;
  readonly offsets = new Map<number, number>();
  private end = HEADER_BYTES;
  private checksum: Checksum = [0, 0];

  /** Takes in the commits since the last call. */
  update(descriptor: number | null): void {
    const header = new DataView(new ArrayBuffer(HEADER_BYTES));
    if (descriptor !== null) readSync(descriptor, header, 0, HEADER_BYTES, 0);
    const isLittle = header.getUint32(0) === MAGIC;
    const checksum = addTo([0, 0], header, 0, 24, isLittle);
    const isValid = (header.getUint32(0) & ~1) === MAGIC && isStoredAt(header, 24, checksum);
    const generation = isValid ? Buffer.from(header.buffer).toString('hex') : '';
    if (generation !== this.generation) {
      Object.assign(this, { generation, checksum, pageSize: header.getUint32(8), pageCount: 0, end: HEADER_BYTES });
      this.offsets.clear();
    }
    if (descriptor !== null && isValid) this.readCommits(descriptor, header.getBigUint64(16), isLittle);
  }

  private readCommits(descriptor: number, salt: bigint, isLittle: boolean): void {
    const size = FRAME_HEADER_BYTES + this.pageSize;
    const frame = new DataView(new ArrayBuffer(size));
    const uncommitted = new Map<number, number>();
    let { checksum } = this;
    for (let at = this.end; readSync(descriptor, frame, 0, size, at) === size; at += size) {
      // Frames of an earlier generation, or a half-written one, can follow the last commit.
      if (frame.getBigUint64(8) !== salt) return;
      checksum = addTo(addTo(checksum, frame, 0, 8, isLittle), frame, FRAME_HEADER_BYTES, size, isLittle);
      if (!isStoredAt(frame, 16, checksum)) return;
      uncommitted.set(frame.getUint32(0), at + FRAME_HEADER_BYTES);
      if (frame.getUint32(4) === 0) continue;
      for (const [page, offset] of uncommitted) this.offsets.set(page, offset);
      uncommitted.clear();
      Object.assign(this, { checksum, pageCount: frame.getUint32(4), end: at + size });
    }
  }
}
