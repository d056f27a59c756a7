import type { Request } from '../snapshot.ts';
import { folderName, plainLine } from '../text.ts';

/** The gist of a request, for a row that is closed. */
export function requestLine({ kind, text, tool }: Request): string | null {
  if (text === null) return tool ?? null;
  if (kind === 'edit') {
    const headers = [...text.matchAll(/^--- (.+)\n\+\+\+ (.+)$/gm)];
    return (
      plainLine(headers.map(([, from = '', to = '']) => folderName(to === '/dev/null' ? from : to)).join(', ')) || null
    );
  }
  return plainLine(kind === 'other' && tool ? `${tool} ${text}` : text);
}
