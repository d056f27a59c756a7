import { asLine, parseFields } from '../../core/json.ts';
import { attempt, readText, signatureOf, statOf } from '../files.ts';

/** Codex's index of titles, in which the last line for a thread wins. */
export class TitleIndex {
  private signature = '';
  private text = '';
  private readonly titles = new Map<string, string | null>();

  constructor(readonly path: string) {}

  read(): void {
    const signature = signatureOf(statOf(this.path));
    if (signature === this.signature) return;
    this.signature = signature;
    this.text = attempt(() => readText(this.path)) ?? '';
    this.titles.clear();
  }

  titleOf(id: string): string | null {
    if (!this.titles.has(id)) this.titles.set(id, this.search(id));
    return this.titles.get(id) ?? null;
  }

  /** The index covers every thread there has been, so only the lines that mention this one are parsed. */
  private search(id: string): string | null {
    const { text } = this;
    for (let at = text.lastIndexOf(id); at > 0; at = text.lastIndexOf(id, at - 1)) {
      const end = text.indexOf('\n', at);
      const line = parseFields(text.slice(text.lastIndexOf('\n', at) + 1, end < 0 ? undefined : end));
      if (line?.id === id) return asLine(line.thread_name);
    }
    return null;
  }
}
