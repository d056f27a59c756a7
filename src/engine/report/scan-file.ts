import { crc32 } from 'node:zlib';
import { adapterOf, byProvider, historyReaderOf } from '../../core/providers/by-id.ts';
import { Digester, type Progress } from '../../core/report/digester.ts';
import { PriceList } from '../../core/report/prices.ts';
import type { ReadBytes } from '../../core/transcript/lines.ts';
import { withFile } from '../../system/files.ts';
import type { Entry } from './cache.ts';
import type { FoundFile } from './find-files.ts';
import { LineFeed } from './line-feed.ts';

const SEAM_BYTES = 1024;

const encoder = new TextEncoder();
const prices = byProvider((provider) => new PriceList(historyReaderOf(provider).vendor));

interface Bookmark {
  offset: number;
  /** Of the file's identity and the bytes at both ends of what was read. If it changes, the file was not just appended to. */
  seam: number;
  progress: Progress;
}

export interface Job {
  file: FoundFile;
  earlier: Entry | undefined;
}

function seamOf(read: ReadBytes, inode: number, offset: number): number {
  const length = Math.min(offset, SEAM_BYTES);
  const head = crc32(read(0, length), inode >>> 0);
  return crc32(read(offset - length, length), head);
}

/** Reads what is new in one transcript. */
export async function scanFile({ file, earlier }: Job, onBytes: (count: number) => void): Promise<Entry> {
  const { provider, isSubagent } = file;
  const { digester, size, changedAt, offset, seam } = withFile(file.path, (descriptor, { size, ino, ctimeMs }) => {
    const feed = new LineFeed(descriptor);
    const { read } = feed;
    const bookmark: Bookmark | null =
      earlier && size > earlier.size ? JSON.parse(new TextDecoder().decode(earlier.bookmark)) : null;
    const hasGrown = earlier && bookmark && bookmark.seam === seamOf(read, ino, bookmark.offset);
    const digester = new Digester(
      {
        adapter: adapterOf(provider),
        reader: historyReaderOf(provider),
        prices: prices[provider] as PriceList,
        isSubagent,
        read,
      },
      hasGrown ? { digest: earlier.digest, progress: bookmark.progress } : undefined,
    );
    const rest = feed.run(
      hasGrown ? bookmark.offset : 0,
      size,
      (outline, span) => digester.line(outline, span),
      onBytes,
    );
    // No beginning of a JSON object parses, so a last line that does is whole, newline or not.
    const offset = rest < size && digester.parse({ start: rest, end: size }) ? size : rest;
    digester.finish();
    return { digester, size, changedAt: ctimeMs, offset, seam: seamOf(read, ino, offset) };
  });
  for (const { cell, words, at } of digester.log.unreadResets) {
    const { readResetTime } = await import('../../core/state/reset-time.ts');
    digester.log.moments[cell] = readResetTime(words, at) ?? 0;
  }
  const { digest, progress } = digester.result();
  const bookmark: Bookmark = { offset, seam, progress };
  return { size, changedAt, digest, bookmark: encoder.encode(JSON.stringify(bookmark)) };
}
