import { type Fields, parseFields } from '../../../core/json.ts';
import { linesBackward, linesForward, textOf } from '../../../core/transcript/lines.ts';
import { readerOf } from '../../../system/disk/read-bytes.ts';
import { orNull, withFile } from '../../../system/files.ts';

/** Visits a transcript's lines, newest first, until `visit` returns true. A file that cannot be read has none. */
export function visitLinesBackward(path: string, visit: (line: string) => boolean | undefined): void {
  orNull(() =>
    withFile(path, (descriptor, { size }) => {
      const read = readerOf(descriptor);
      for (const span of linesBackward(read, size)) if (visit(textOf(read, span) ?? '')) return;
    }),
  );
}

const MAX_LINES = 1000;

/** The end of a transcript, oldest first, back to the record that `isFarEnough` accepts. */
export function lastRecords(path: string, isFarEnough: (record: Fields) => boolean): Fields[] {
  const records: Fields[] = [];
  let lines = 0;
  visitLinesBackward(path, (line) => {
    const record = parseFields(line);
    if (record) records.push(record);
    return (record !== null && isFarEnough(record)) || ++lines >= MAX_LINES;
  });
  return records.reverse();
}

/** Visits the whole records from `offset` on, until `visit` returns true. Returns where the next one begins. */
export const visitRecords = (path: string, offset: number, visit: (record: Fields) => boolean | undefined): number =>
  withFile(path, (descriptor, { size }) => {
    const read = readerOf(descriptor);
    let next = offset;
    for (const span of linesForward(read, offset, size)) {
      const record = parseFields(textOf(read, span)?.trim() ?? '');
      next = span.end + 1;
      if (record && visit(record)) break;
    }
    return next;
  });

const HEADER_BYTES = 4096;

/** The beginning of a transcript, for an agent that opens each with a short header: that record, and the text after it. */
export function headerOf(path: string): { header: Fields; after: string } {
  const read = (descriptor: number): string => new TextDecoder().decode(readerOf(descriptor)(0, HEADER_BYTES));
  const [first = '', after = ''] = (orNull(() => withFile(path, read)) ?? '').split('\n', 2);
  return { header: parseFields(first) ?? {}, after };
}

const TAIL_CHARACTERS = 2 * 1024 * 1024;

/** Those of a transcript's newest records that have one of these words in them, oldest first. */
export function lastRecordsWith(path: string, words: string[]): Fields[] {
  const records: Fields[] = [];
  let characters = 0;
  visitLinesBackward(path, (line) => {
    const record = words.some((word) => line.includes(word)) ? parseFields(line) : null;
    if (record) records.push(record);
    characters += line.length;
    return characters >= TAIL_CHARACTERS;
  });
  return records.reverse();
}
