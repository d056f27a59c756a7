import type { Request, Session } from '../snapshot.ts';
import { folderName, plainLine } from '../text.ts';

function requestLine({ kind, text, tool }: Request): string | null {
  if (text === null) return tool ?? null;
  if (kind === 'edit') {
    const headers = [...text.matchAll(/^--- (.+)\n\+\+\+ (.+)$/gm)];
    return (
      plainLine(headers.map(([, from = '', to = '']) => folderName(to === '/dev/null' ? from : to)).join(', ')) || null
    );
  }
  if (kind === 'plan') return plainLine(text.replace(/^#+ +(.*)/gm, '$1:'));
  return plainLine(kind === 'other' && tool ? `${tool} ${text}` : text);
}

/** What a session asks, in the one line that every view shows. The detail of an edit or a tool's call is the shorter. */
export function requestGist({ request, detail }: Pick<Session, 'request' | 'detail'>): string | null {
  if (!request) return detail;
  const isPlain = request.text !== null && request.kind !== 'edit' && request.kind !== 'other';
  return isPlain ? requestLine(request) : (detail ?? requestLine(request));
}
