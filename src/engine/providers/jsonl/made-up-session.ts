import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';

export interface SessionOptions {
  id?: string;
  cwd?: string;
  title?: string;
  branch?: string;
  /** Dates its first records this many milliseconds back. */
  ago?: number;
}

/** Writes a session as its CLI would, for the demo. */
export abstract class MadeUpSession {
  readonly id: string;
  readonly cwd: string;
  abstract readonly path: string;
  private descriptor: number | undefined;
  private offset: number;

  constructor(protected readonly options: SessionOptions) {
    this.id = options.id ?? randomUUID();
    this.cwd = options.cwd ?? '/home/dev/shop-api';
    this.offset = options.ago ?? 0;
  }

  abstract prompt(text?: string): this;
  /** Starts a shell command. */
  abstract run(command: string): this;
  abstract commandEnds(): this;
  abstract ask(question: string): this;
  abstract finish(): this;
  abstract interrupt(): this;
  abstract hitLimit(resetsAt: number): this;
  abstract fail(message: string): this;

  /** Dates the next records this many milliseconds back. */
  ago(offset: number): this {
    this.offset = offset;
    return this;
  }

  /** The file stays open between records, as Codex keeps it. */
  write(record: object): this {
    if (this.descriptor === undefined) mkdirSync(dirname(this.path), { recursive: true });
    this.descriptor ??= openSync(this.path, 'a');
    writeSync(this.descriptor, `${JSON.stringify(record)}\n`);
    return this;
  }

  close(): this {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
    return this;
  }

  protected get now(): number {
    return Date.now() - this.offset;
  }
}
