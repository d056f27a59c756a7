import { type Fields, parseFields } from '../../../core/json.ts';
import { linesBackward, textOf } from '../../../core/transcript/lines.ts';
import { attempt, withFile } from '../../../system/files.ts';
import { readerOf } from './transcript-file.ts';

const MAX_LINES = 1000;

/** The end of a transcript, oldest first, back to the record that `isFarEnough` accepts. */
export function lastRecords(path: string, isFarEnough: (record: Fields) => boolean): Fields[] {
  const records: Fields[] = [];
  attempt(() =>
    withFile(path, (descriptor, { size }) => {
      const read = readerOf(descriptor);
      let lines = 0;
      for (const span of linesBackward(read, size)) {
        const record = parseFields(textOf(read, span) ?? '');
        if (record) records.push(record);
        if ((record && isFarEnough(record)) || ++lines >= MAX_LINES) return;
      }
    }),
  );
  return records.reverse();
}
