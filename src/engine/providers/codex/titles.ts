import { asLine, parseFields } from '../../../core/json.ts';
import { orNull, readText, signatureOf, statOf } from '../../../system/files.ts';

/** Codex's index of titles, in which the last line for a thread wins. It is read only when a title is needed. */
export class TitleIndex {
  private signature = '';
  private titles: Map<unknown, unknown> | null = null;

  constructor(readonly path: string) {}

  /** Notices a change. */
  read(): void {
    const signature = signatureOf(statOf(this.path));
    if (signature !== this.signature) this.titles = null;
    this.signature = signature;
  }

  titleOf(id: string): string | null {
    this.titles ??= new Map(
      (orNull(() => readText(this.path)) ?? '')
        .split('\n')
        .map(parseFields)
        .map((line) => [line?.id, line?.thread_name]),
    );
    return asLine(this.titles.get(id));
  }

  /** The titles of all threads but this one. */
  titlesBeside(id: string): string[] {
    this.titleOf(id);
    return [...(this.titles ?? [])].flatMap(([other, title]) => (other !== id && asLine(title)) || []);
  }
}
