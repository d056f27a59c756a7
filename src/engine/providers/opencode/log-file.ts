import { join } from 'node:path';
import { Log, type Writer, writerIdOf } from '../../../core/providers/opencode/log.ts';
import type { Source } from '../../../core/snapshot.ts';
import { linesBackward, linesForward, textOf } from '../../../core/transcript/lines.ts';
import { readerOf } from '../../../system/disk/read-bytes.ts';
import { orNull, statOf, withFile } from '../../../system/files.ts';

/** The log is never cut short, so only its end is read. */
const TAIL_BYTES = 4 * 1024 * 1024;

const opened = new WeakMap<Source, LogFile>();

/** Follows the log, reading each line once. */
export class LogFile {
  log = new Log();
  /** The sessions that new lines bear on. Whoever acts on them clears it. */
  readonly touched = new Set<string>();
  private inode = 0;
  private offset = 0;

  private constructor(readonly path: string) {}

  /** A source's store and its probe share one. */
  static of(source: Source): LogFile {
    const file = opened.get(source) ?? new LogFile(join(source.root, 'log', 'opencode.log'));
    opened.set(source, file);
    return file;
  }

  readOn(): void {
    const { ino = 0, size = 0 } = statOf(this.path) ?? {};
    if (ino !== this.inode || size < this.offset) Object.assign(this, { log: new Log(), inode: ino, offset: 0 });
    if (size === this.offset) return;
    orNull(() =>
      withFile(this.path, (descriptor) => {
        const read = readerOf(descriptor);
        for (const span of linesForward(read, Math.max(this.offset, size - TAIL_BYTES), size)) {
          for (const id of this.log.take(textOf(read, span) ?? '')) this.touched.add(id);
          this.offset = span.end + 1;
        }
      }),
    );
  }

  /** The id of whoever wrote the line that ends there. */
  writerIdAt(offset: number): Writer['id'] | null {
    return orNull(() =>
      withFile(this.path, (descriptor) => {
        const read = readerOf(descriptor);
        const [, line] = linesBackward(read, offset);
        return line ? writerIdOf(textOf(read, line) ?? '') : null;
      }),
    );
  }
}
