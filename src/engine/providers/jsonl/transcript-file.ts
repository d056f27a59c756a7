import { isDeepStrictEqual } from 'node:util';
import { causeOf, type Message } from '../../../core/messages/message.ts';
import type { SessionReading } from '../../../core/state/session-reading.ts';
import type { Adapter } from '../../../core/transcript/adapter.ts';
import { type Reading, readOn, readTail } from '../../../core/transcript/reading.ts';
import { readerOf } from '../../../system/disk/read-bytes.ts';
import { isMissing, signatureOf, statOf, withFile } from '../../../system/files.ts';

const SEAM_BYTES = 512;

/** Follows one transcript, reading each byte once. */
export class TranscriptFile {
  private reading: Reading | null = null;
  private result: SessionReading | null = null;
  private modifiedAt: number | null = null;
  private signature: string | null = null;
  /** The last bytes read. If they change, the file was replaced rather than appended to. */
  private seam = Buffer.alloc(0);

  constructor(
    readonly path: string,
    private readonly adapter: Adapter,
    private readonly isSubagent: boolean,
  ) {}

  /** The same object for as long as the file is unchanged, and null while it is missing. */
  read(): SessionReading | null {
    if (signatureOf(statOf(this.path)) === this.signature) return this.result;
    try {
      const { unreadable } = this.readChanges();
      this.result = this.resultWith(unreadable > 0 ? { code: 'lines-skipped', count: unreadable } : null);
    } catch (error) {
      this.signature = null;
      const result = isMissing(error) ? null : this.resultWith({ code: 'cannot-read', cause: causeOf(error) });
      if (!isDeepStrictEqual(result, this.result)) this.result = result;
    }
    return this.result;
  }

  private resultWith(message: Message | null): SessionReading {
    const { path, modifiedAt } = this;
    const { turn = null, facts = {}, usage = null, details } = this.reading ?? {};
    return { turn, facts, usage, details, path, modifiedAt, problems: message ? [{ subject: path, message }] : [] };
  }

  private readChanges(): Reading {
    return withFile(this.path, (descriptor, stats) => {
      const { size, mtimeMs: modifiedAt } = stats;
      const read = readerOf(descriptor);
      const seamBefore = (end: number): Uint8Array => read(Math.max(0, end - SEAM_BYTES), Math.min(end, SEAM_BYTES));
      const view = { adapter: this.adapter, isSubagent: this.isSubagent, read, size, modifiedAt };
      const before = this.reading;
      const hasGrown = before && size > before.searched && this.seam.equals(seamBefore(before.searched));
      this.reading = hasGrown ? readOn(view, before) : readTail(view);
      this.modifiedAt = size > 0 ? modifiedAt : null;
      this.signature = signatureOf(stats);
      this.seam = Buffer.from(seamBefore(size));
      return this.reading;
    });
  }
}
