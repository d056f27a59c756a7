import { orNull, readText, signatureOf, statOf } from '../../../system/files.ts';

const MOST_KEPT = 4000;

/** Reads the small files beside transcripts, each again only when it has changed. Null for one that cannot be read. */
export function smallFiles<Content>(parse: (text: string) => Content): (path: string) => Content | null {
  const known = new Map<string, { signature: string; content: Content | null }>();
  return (path) => {
    const signature = signatureOf(statOf(path));
    const before = known.get(path);
    if (before?.signature === signature) return before.content;
    // One that is caught half-written keeps its last meaning.
    const content = signature === '' ? null : (orNull(() => parse(readText(path))) ?? before?.content ?? null);
    if (known.size >= MOST_KEPT) known.clear();
    known.set(path, { signature, content });
    return content;
  };
}
