import { crc32 } from 'node:zlib';
import type { Digested } from '../../../core/report/digest.ts';
import { DigestBuilder, type Progress } from '../../../core/report/digest-builder.ts';
import { LineDigester } from '../../../core/report/line-digester.ts';
import type { Memory } from '../../../core/report/reader.ts';
import type { Transcript } from '../../../core/report/sessions.ts';
import { linesForward } from '../../../core/transcript/lines.ts';
import type { JsonlHistory } from './history.ts';
import { type Bytes, withBytes } from './history-bytes.ts';

const SEAM_BYTES = 1024;
/** Of a line that is longer than the first of these, only the second is skimmed. */
const LONG_LINE_BYTES = 64 * 1024;
const OUTLINE_BYTES = 1024;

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
  // Text of one character a byte costs far less than decoding, and one text for each chunk less than one for each line.
  let text = '';
  let textStart = 0;
  function readOn(position: number, length: number): Buffer {
    const chunk = bytes.readOn(position, length);
    text = chunk.toString('latin1');
    textStart = position;
    onBytes(Math.round(chunk.length * share));
    return chunk;
  }
  let rest = from;
  for (const span of linesForward(readOn, from, bytes.size)) {
    const { start, end } = span;
    rest = end + 1;
    if (start >= textStart) digester.line(text.slice(start - textStart, end - textStart), span);
    else if (end - start <= LONG_LINE_BYTES) digester.line(bytes.read(start, end - start).toString('latin1'), span);
    // With no closing brace, the beginning of a line is never taken for the whole.
    else digester.line(`${bytes.read(start, OUTLINE_BYTES).toString('latin1')} `, span);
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
