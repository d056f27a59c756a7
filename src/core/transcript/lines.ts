/** Reads exactly that range of a file, or less at its end. The bytes need last only until the next call. */
export type ReadBytes = (position: number, length: number) => Uint8Array;

export const CHUNK_BYTES = 128 * 1024;
export const MAX_LINE_BYTES = 32 * 1024 * 1024;
const NEWLINE = 10;

/** A line's place in its file, without the newline. */
export interface Span {
  start: number;
  end: number;
}

/** Lines that end at or before `end`, newest first. The first is what follows the last newline, often nothing. */
export function* linesBackward(read: ReadBytes, end: number): Generator<Span> {
  let lineEnd = end;
  for (let position = end; position > 0; ) {
    const length = Math.min(CHUNK_BYTES, position);
    position -= length;
    for (const newline of newlinesIn(read(position, length), position).reverse()) {
      yield { start: newline + 1, end: lineEnd };
      lineEnd = newline;
    }
  }
  yield { start: 0, end: lineEnd };
}

/** Whole lines from `start`, oldest first. No newline lies between `start` and `searchFrom`. */
export function* linesForward(read: ReadBytes, start: number, end: number, searchFrom = start): Generator<Span> {
  let lineStart = start;
  for (let position = searchFrom; position < end; position += CHUNK_BYTES) {
    for (const newline of newlinesIn(read(position, Math.min(CHUNK_BYTES, end - position)), position)) {
      yield { start: lineStart, end: newline };
      lineStart = newline + 1;
    }
  }
}

function newlinesIn(chunk: Uint8Array, position: number): number[] {
  const found: number[] = [];
  for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) found.push(position + at);
  return found;
}

const decoder = new TextDecoder();

/** Null for a line over the limit. */
export const textOf = (read: ReadBytes, { start, end }: Span): string | null =>
  end - start > MAX_LINE_BYTES ? null : decoder.decode(read(start, end - start));
