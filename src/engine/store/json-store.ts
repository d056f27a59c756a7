import { realpathSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setProperty } from 'dot-prop';
import type * as z from 'zod/mini';
import { asNumber, type Fields, parseFields } from '../../core/json.ts';
import { causeOf, failure, type Message } from '../../core/messages/message.ts';
import { decode, type Edit, editsFor } from '../../core/store/stored.ts';
import { isMissing, orNull, readText, signatureOf, statOf } from '../../system/files.ts';
import { dataFolder } from './data-folder.ts';

const MOST_TRIES = 5;

/** How a file's text is read and changed. */
export interface Syntax {
  /** Null for text that is not an object. */
  parse(text: string): Fields | null;
  edit(text: string, edits: Edit[]): string;
}

const PLAIN_JSON: Syntax = {
  parse: parseFields,
  edit(text, edits) {
    const fields = { ...parseFields(text) };
    for (const [path, value] of edits) setProperty(fields, path as string[], value);
    return `${JSON.stringify(fields, null, 2)}\n`;
  },
};

interface Options<Value> {
  /** The file's name in the data folder. */
  name: string;
  /** Of an object. Its lists and records are checked entry by entry. */
  schema: z.core.$ZodType<Value>;
  /** What stands in for whatever is missing or bad. */
  empty: Value;
  /** The format's version. A file with a higher one is read, and never written. */
  version: number;
  /** What a write does with a file that cannot be parsed. `replace` is for files that hold nothing the user made. */
  whenDamaged: 'refuse' | 'set-aside' | 'replace';
  /** Brings what an earlier version stored up to this one. The result is written with the next change. */
  migrate?(stored: Fields): Fields;
  syntax?: Syntax;
}

export interface Stored<Value> {
  value: Value;
  /** What was not understood. It is left out of `value`, and stays in the file. */
  faults: Message[];
  /** Why the whole file gave nothing, in which case `value` is empty. */
  damage: Message | null;
  isFromNewerRelease: boolean;
}

/** One file of the data folder, which several processes may read and change at once. */
export class JsonStore<Value extends object> {
  private readonly syntax: Syntax;
  private cached: { signature: string; stored: Stored<Value> } | undefined;

  constructor(private readonly options: Options<Value>) {
    this.syntax = options.syntax ?? PLAIN_JSON;
  }

  get path(): string {
    return join(dataFolder(), this.options.name);
  }

  /** Never writes or throws. It gives the same object for as long as the file is unchanged, so do not change that. */
  read(): Stored<Value> {
    const { path } = this;
    const stats = statOf(path);
    const signature = `${path} ${stats?.ino} ${stats?.ctimeMs} ${signatureOf(stats)}`;
    if (this.cached?.signature === signature) return this.cached.stored;
    try {
      this.cached = { signature, stored: this.decode(this.parse(textOf(path))) };
      return this.cached.stored;
    } catch (error) {
      return { ...this.decode({}), damage: { code: 'cannot-read', cause: causeOf(error) } };
    }
  }

  /**
   * Changes the value in place, and stores what changed. If the file is no longer what was read, or the lock was lost,
   * nothing is written and `change` runs again on a fresh copy. If anything fails, the file stays as it was.
   */
  async update<Result>(change: (value: Value) => Result | Promise<Result>, chosenKey?: string): Promise<Result> {
    const { withLock, writePrivately } = await import('../../system/disk/writing.ts');
    const { schema, version } = this.options;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const done = await withLock(this.path, async (isHeld) => {
        const text = textOf(this.path);
        const stored = this.parse(text);
        const before = this.writable(stored);
        const after = structuredClone(before);
        const result = await change(after);
        const edits = editsFor(schema, { stored: stored ?? {}, before, after }, chosenKey);
        const isAsRead = (): boolean => isHeld() && textOf(this.path) === text;
        if (edits.length === 0) return isAsRead() ? { result } : null;
        if (!stored && this.options.whenDamaged === 'set-aside' && isAsRead()) return void this.moveAside();
        const base = stored && this.options.migrate ? JSON.stringify(stored) : (stored && text?.trim() && text) || '{}';
        const content = this.syntax.edit(base, [[['version'], version], ...edits]);
        // A file that is a link, as in a folder of dotfiles, stays one.
        const target = orNull(() => realpathSync(this.path)) ?? this.path;
        return (await writePrivately(target, content, { onlyIf: isAsRead })) ? { result } : null;
      });
      this.cached = undefined;
      if (done) return done.result;
    }
    throw failure({ code: 'cannot-write', path: this.path, cause: { code: 'keeps-changing' } });
  }

  /** Moves a file that cannot be parsed out of the way, under a name that `setAsideFiles` finds. */
  async setAsideIfDamaged(): Promise<void> {
    const { withLock } = await import('../../system/disk/writing.ts');
    await withLock(this.path, () => this.parse(textOf(this.path)) ?? this.moveAside());
  }

  private moveAside(): void {
    renameSync(this.path, `${this.path}.corrupt-${Date.now()}`);
  }

  private parse(text: string | null): Fields | null {
    const stored = text?.trim() ? this.syntax.parse(text) : {};
    const isOlder = stored && text && (asNumber(stored.version) ?? 0) < this.options.version;
    return isOlder ? (this.options.migrate?.(stored) ?? stored) : stored;
  }

  private decode(stored: Fields | null): Stored<Value> {
    const { schema, empty, version } = this.options;
    const faults: Message[] = [];
    return {
      value: decode(schema, stored ?? {}, empty, faults) as Value,
      faults,
      damage: stored ? null : { code: 'not-json' },
      isFromNewerRelease: (asNumber(stored?.version) ?? 0) > version,
    };
  }

  private writable(stored: Fields | null): Value {
    const { value, damage, isFromNewerRelease } = this.decode(stored);
    const { path } = this;
    if (isFromNewerRelease) throw failure({ code: 'from-newer-release', path });
    if (damage && this.options.whenDamaged === 'refuse')
      throw failure({ code: 'cannot-write', path, cause: { code: 'file-damaged' } });
    return value;
  }
}

function textOf(path: string): string | null {
  try {
    return readText(path);
  } catch (error) {
    if (isMissing(error)) return null;
    throw error;
  }
}
