import type { LastRecords, RevisingAdapter } from '../../../core/providers/common/revising-adapter.ts';
import type { SessionReading } from '../../../core/state/session-reading.ts';
import { JsonlStore } from './jsonl-store.ts';
import { lastRecords } from './records.ts';

export const lastRecordsOf =
  (path: string): LastRecords =>
  (isFarEnough) =>
    lastRecords(path, isFarEnough);

export const revised = (reading: SessionReading, adapter: RevisingAdapter): SessionReading => ({
  ...reading,
  turn: reading.turn && adapter.revise(reading.turn, lastRecordsOf(reading.path)),
});

/** For an agent whose transcript, read line by line, is not the whole story. */
export abstract class RevisedStore<Reading extends SessionReading> extends JsonlStore {
  private readonly completed = new WeakMap<SessionReading, Reading>();

  /** Called once for each change of the transcript. */
  protected abstract complete(reading: SessionReading, id: string): Reading | Promise<Reading>;

  override async read(id: string): Promise<Reading | null> {
    const reading = await super.read(id);
    if (!reading) return null;
    const whole = this.completed.get(reading) ?? (await this.complete(reading, id));
    this.completed.set(reading, whole);
    return whole;
  }
}
