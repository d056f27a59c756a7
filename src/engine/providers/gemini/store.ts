import { basename, dirname, join } from 'node:path';
import { asFields, asList, asText, asTime } from '../../../core/json.ts';
import { geminiAdapter } from '../../../core/providers/gemini/adapter.ts';
import { isReply, resumedAt } from '../../../core/providers/gemini/reloads.ts';
import type { Source } from '../../../core/snapshot.ts';
import type { SessionReading } from '../../../core/state/session-reading.ts';
import { SECOND } from '../../../core/time.ts';
import { headerOf, lastRecords } from '../jsonl/records.ts';
import { RevisedStore, revised } from '../jsonl/revised-store.ts';
import { smallFiles } from '../jsonl/small-files.ts';
import { type PairedReading, timesOf } from '../pairing/paired-live.ts';
import { geminiLayout } from './layout.ts';

const CLEARING = /^\/(clear|new)\b/;
const SWITCHING = /^\/(resume|chat)\b/;
const CLEARING_TAKES = 5 * SECOND;

export interface GeminiReading extends PairedReading {
  /** An older release writes a call only when it has ended, so a reply that waits or works reads as finished. */
  hidesCalls: boolean;
  /** When the user last typed anything in it, a `!` command included. */
  typedAt(): number;
}

interface Typed {
  session: string | null;
  at: number;
  clears: boolean;
  switches: boolean;
}

const typedIn = (json: string): Typed[] =>
  asList(JSON.parse(json))
    .map(asFields)
    .map(({ sessionId, timestamp, message }) => ({
      session: asText(sessionId),
      at: asTime(timestamp) ?? 0,
      clears: CLEARING.test(asText(message) ?? ''),
      switches: SWITCHING.test(asText(message) ?? ''),
    }));

export class GeminiStore extends RevisedStore<GeminiReading> {
  private readonly folderIn = smallFiles((text) => text.trim());
  private readonly typedIn = smallFiles(typedIn);

  constructor(source: Source, changed?: () => void) {
    super(geminiLayout, source, changed);
  }

  protected complete(given: SessionReading, id: string): GeminiReading {
    const reading = revised(given, geminiAdapter);
    const { path, turn, modifiedAt } = reading;
    const { header, after } = headerOf(path);
    const parent = basename(dirname(path)) === 'chats' ? null : basename(dirname(path));
    const project = join(path, parent ? '../../..' : '../..');
    const cwd = this.folderIn(join(project, '.project_root'));
    const typed = (): Typed[] => this.typedIn(join(project, 'logs.json')) ?? [];
    const openedAt = asTime(header.startTime) ?? 0;
    const clearing = typed().findLast(({ at, clears }) => clears && at <= openedAt && openedAt - at < CLEARING_TAKES);
    const resumed = resumedAt(lastRecords(path, isReply), modifiedAt);
    const times = timesOf(turn, openedAt);
    return {
      ...reading,
      facts: { ...reading.facts, cwd, parent },
      hidesCalls: after.startsWith('{"$set":{"messages"'),
      typedAt: () => typed().findLast(({ session }) => session === id)?.at ?? 0,
      pairable: {
        ...times,
        enteredAt: Math.max(times.enteredAt, resumed ?? 0),
        folder: cwd,
        openedAt,
        follows: clearing?.session ?? null,
        mayBeSwitchedTo:
          resumed !== null || typed().some(({ at, switches }) => switches && at > openedAt && at < times.enteredAt),
      },
    };
  }
}
