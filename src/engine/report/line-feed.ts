import { readSync } from 'node:fs';
import { linesForward, type ReadBytes, type Span } from '../../core/transcript/lines.ts';
import { readerOf } from '../../system/read-bytes.ts';

/** Small enough that its text is born and dies in the young generation. */
const chunk = Buffer.allocUnsafeSlow(64 * 1024);

/** Finds lines in text of one character a byte, which costs far less than decoding, or than a native call for each line. */
export class LineFeed {
  private readonly readElsewhere: ReadBytes;
  private position = 0;
  private filled = 0;

  constructor(private readonly descriptor: number) {
    this.readElsewhere = readerOf(descriptor);
  }

  readonly read: ReadBytes = (at, length) =>
    at >= this.position && at + length <= this.position + this.filled
      ? new Uint8Array(chunk.buffer, at - this.position, length)
      : this.readElsewhere(at, length);

  /** Gives each whole line, or the beginning of a long one, and returns where the unfinished rest begins. */
  run(
    from: number,
    to: number,
    onLine: (outline: string, span: Span) => void,
    onBytes: (count: number) => void,
  ): number {
    let position = from;
    while (position < to) {
      this.filled = readSync(this.descriptor, chunk, 0, Math.min(chunk.length, to - position), position);
      this.position = position;
      const text = chunk.toString('latin1', 0, this.filled);
      let taken = 0;
      for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', taken)) {
        if (end > taken) onLine(text.slice(taken, end), { start: position + taken, end: position + end });
        taken = end + 1;
      }
      if (taken === 0) {
        const [long] = linesForward(this.readElsewhere, position, to, position + this.filled);
        if (!long) break;
        // With no closing brace, the beginning of a line is never taken for the whole.
        onLine(`${text.slice(0, 1024)} `, long);
        taken = long.end + 1 - position;
      }
      position += taken;
      onBytes(taken);
    }
    return position;
  }
}
