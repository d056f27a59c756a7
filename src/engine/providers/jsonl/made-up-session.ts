import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { MINUTE } from '../../../core/time.ts';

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
  abstract ask(question: string, options?: string[]): this;
  abstract finish(reply?: string): this;
  abstract interrupt(): this;
  abstract hitLimit(resetsAt: number): this;
  abstract fail(message: string): this;

  /** Starts a command that waits for approval, where the agent's records can show that. */
  askToRun(command: string): this {
    return this.run(command);
  }

  /** Notes how much of the usage limit is spent, where the agent does. */
  usage(_percent: number): this {
    return this;
  }

  /** The user leaves the CLI. */
  exit(): this {
    return this.close();
  }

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

  /** The wait until then, as limits name it. */
  protected minutesUntil(time: number): number {
    return Math.round((time - this.now) / MINUTE);
  }

  protected get now(): number {
    return Date.now() - this.offset;
  }
}
