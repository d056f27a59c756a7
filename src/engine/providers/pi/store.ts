import { asText, asTime } from '../../../core/json.ts';
import { piAdapter, unmarkedRetryAt } from '../../../core/providers/pi/adapter.ts';
import type { Source } from '../../../core/snapshot.ts';
import type { SessionReading } from '../../../core/state/session-reading.ts';
import { folderName } from '../../../core/text.ts';
import { headerOf } from '../jsonl/records.ts';
import { lastRecordsOf, RevisedStore, revised } from '../jsonl/revised-store.ts';
import { type PairedReading, timesOf } from '../pairing/paired-live.ts';
import { piLayoutOf, sessionIdOf } from './layout.ts';

export interface PiReading extends PairedReading {
  /** When an older release will try a failed request again. */
  retryAt: number | null;
}

export class PiStore extends RevisedStore<PiReading> {
  constructor(source: Source, changed?: () => void) {
    super(piLayoutOf(source), source, changed);
  }

  protected complete(given: SessionReading): PiReading {
    const reading = revised(given, piAdapter);
    const { path, turn, facts } = reading;
    const { timestamp, parentSession } = headerOf(path).header;
    const openedAt = asTime(timestamp) ?? 0;
    const times = timesOf(turn, openedAt);
    return {
      ...reading,
      retryAt: turn?.ending?.errorKind === 'passing' ? unmarkedRetryAt(lastRecordsOf(path)) : null,
      // Of any other tool it cannot be told whether it runs.
      commandSince: turn?.calls.every(({ asks }) => asks?.tool === 'bash') ? turn.calls[0]?.at : undefined,
      pairable: {
        ...times,
        // A copy of a session has lines that are older than itself.
        enteredAt: Math.max(times.enteredAt, openedAt),
        folder: facts.cwd ?? null,
        openedAt,
        follows: sessionIdOf(folderName(asText(parentSession) ?? '')),
        mayBeSwitchedTo: true,
      },
    };
  }
}
