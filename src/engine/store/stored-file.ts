import { asFields, type Fields } from '../../core/json.ts';
import { readFields, signatureOf, statOf } from '../../system/files.ts';

const VERSION = 1;

/** A small map in the data folder that several processes share, and whose loss costs the user nothing they made. */
export class StoredFile {
  private cached = { signature: '', entries: {} as Fields };

  constructor(private readonly path: () => string) {}

  read(): Fields {
    const signature = signatureOf(statOf(this.path()));
    if (signature !== this.cached.signature) this.cached = { signature, entries: this.load() };
    return this.cached.entries;
  }

  async update(change: (entries: Fields) => Fields): Promise<void> {
    const { withLock, writePrivately } = await import('../../system/writing.ts');
    await withLock(this.path(), () =>
      writePrivately(this.path(), JSON.stringify({ version: VERSION, entries: change(this.load()) })),
    );
    this.cached.signature = 'stale';
  }

  private load(): Fields {
    return asFields(readFields(this.path())?.entries);
  }
}
