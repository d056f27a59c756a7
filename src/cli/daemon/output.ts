import { write } from 'node:fs';
import { plainLine } from '../../core/text.ts';

const STANDARD_OUTPUT = 1;
const MOST_WAITING = 100;

/**
 * Prints without ever holding up the daemon. `process.stdout` would block it on a full pipe or a paused terminal,
 * and end it on a closed one. Lines that cannot be written are dropped.
 */
export class Output {
  private readonly waiting: string[] = [];
  private isWriting = false;

  say(text: string): void {
    if (this.waiting.push(`${new Date().toISOString()} ${plainLine(text, 1000)}\n`) > MOST_WAITING)
      this.waiting.shift();
    if (!this.isWriting) this.writeNext();
  }

  /** Node cannot exit while one of its threads is in a write. */
  get isBusy(): boolean {
    return this.isWriting;
  }

  private writeNext(): void {
    const line = this.waiting.shift();
    this.isWriting = line !== undefined;
    if (line !== undefined) write(STANDARD_OUTPUT, line, () => this.writeNext());
  }
}
