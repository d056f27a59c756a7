import { crc32 } from 'node:zlib';
import type { Digested } from '../../../core/report/digest.ts';
import { DigestBuilder, type Progress } from '../../../core/report/digest-builder.ts';
import { LineDigester } from '../../../core/report/line-digester.ts';
import type { LineEnds, Memory } from '../../../core/report/reader.ts';
import type { Transcript } from '../../../core/report/sessions.ts';
import { linesForward, type Span } from '../../../core/transcript/lines.ts';
import type { JsonlHistory } from './history.ts';
import { type Bytes, withBytes } from './history-bytes.ts';

const SEAM_BYTES = 1024;

interface Bookmark {
  offset: number;
  /** Of the file's identity and the bytes at both ends of what was read. If it changes, the file was not just appended to. */
  seam: number;
  memory: Memory;
  progress: Progress;
}

function seamOf({ read, stats }: Bytes, offset: number): number {
  const length = Math.min(offset, SEAM_BYTES);
  const head = crc32(read(0, length), stats.ino >>> 0);
  return crc32(read(offset - length, length), head);
}

function bookmarkIn(bytes: Bytes, earlier: Digested | undefined): Bookmark | undefined {
  if (!earlier || bytes.stats.size <= earlier.size) return undefined;
  const bookmark: Bookmark = JSON.parse(new TextDecoder().decode(earlier.bookmark));
  return bookmark.seam === seamOf(bytes, bookmark.offset) ? bookmark : undefined;
}

/** Gives the digester each line from `from` on, and returns where the unfinished rest begins. */
function feed(digester: LineDigester, bytes: Bytes, from: number, onBytes: (count: number) => void): number {
  const share = bytes.stats.size / bytes.size;
  function readOn(position: number, length: number): Buffer {
    onBytes(Math.round(length * share));
    return bytes.readOn(position, length);
  }
  let line: Span = { start: from, end: from };
  let rest = from;
  const ends: LineEnds = {
    head: (count) => bytes.textOf(line.start, Math.min(line.end, line.start + count)),
    tail: (count) => bytes.textOf(Math.max(line.start, line.end - count), line.end),
  };
  for (line of linesForward(readOn, from, bytes.size)) {
    digester.line(ends, line);
    rest = line.end + 1;
  }
  return rest;
}

/** Reads what is new in one transcript. */
export async function scanFile(
  { adapter, reader, factsOf }: JsonlHistory,
  { path, isSubagent }: Transcript,
  earlier: Digested | undefined,
  onBytes: (count: number) => void,
): Promise<Digested> {
  const { builder, stats, ...place } = await withBytes(path, (bytes) => {
    const { read, size, stats } = bytes;
    const bookmark = bookmarkIn(bytes, earlier);
    const builder = new DigestBuilder(earlier && bookmark && { digest: earlier.digest, progress: bookmark.progress });
    const memory = bookmark?.memory ?? {};
    const digester = new LineDigester(builder, { adapter, reader, memory, isSubagent, read });
    const rest = feed(digester, bytes, bookmark?.offset ?? 0, onBytes);
    // No beginning of a JSON object parses, so a last line that does is whole, newline or not.
    const offset = rest < size && digester.parse({ start: rest, end: size }) ? size : rest;
    digester.readHeld();
    return { builder, stats, offset, memory, seam: seamOf(bytes, offset) };
  });
  if (factsOf) builder.addFacts([{ kind: 'facts', facts: factsOf(path) }], -1);
  const { digest, progress } = await builder.finish(isSubagent ? (place.memory.parent ?? '') : null);
  const bookmark: Bookmark = { ...place, progress };
  return {
    size: stats.size,
    changedAt: stats.ctimeMs,
    digest,
    bookmark: new TextEncoder().encode(JSON.stringify(bookmark)),
  };
}
