import { readSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { EMPTY_TRAIL, extendTrail, type Trail } from '../../core/auto-resume/outcome.ts';
import type { ProviderId } from '../../core/snapshot.ts';
import { linesBackward, linesForward, type ReadBytes, type Span, textOf } from '../../core/transcript/lines.ts';

const BYTES_BETWEEN_PAUSES = 1024 * 1024;

/** Pauses now and then, as this can run on the app's main thread. A missing file has no lines. */
async function* linesOf(
  path: string,
  spans: (read: ReadBytes, size: number) => Iterable<Span>,
): AsyncGenerator<[string, Span]> {
  const file = await open(path).catch(() => null);
  if (!file) return;
  try {
    const read: ReadBytes = (position, length) => {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, readSync(file.fd, bytes, 0, length, position));
    };
    let sincePause = 0;
    for (const span of spans(read, (await file.stat()).size)) {
      yield [textOf(read, span) ?? '', span];
      sincePause += span.end - span.start;
      if (sincePause > BYTES_BETWEEN_PAUSES) sincePause = await setImmediate(0);
    }
  } finally {
    await file.close();
  }
}

export async function* linesNewestFirst(path: string | null): AsyncGenerator<string> {
  if (path !== null) for await (const [line] of linesOf(path, linesBackward)) yield line;
}

export interface TrailCursor {
  path: string;
  offset: number;
  trail: Trail;
}

export const cursorAt = (path: string, offset: number): TrailCursor => ({ path, offset, trail: EMPTY_TRAIL });

/** Takes in what the transcript has gained. */
export async function readTrail(cursor: TrailCursor, provider: ProviderId): Promise<Trail> {
  for await (const [line, span] of linesOf(cursor.path, (read, size) => linesForward(read, cursor.offset, size))) {
    cursor.trail = extendTrail(cursor.trail, provider, line);
    cursor.offset = span.end + 1;
  }
  return cursor.trail;
}
