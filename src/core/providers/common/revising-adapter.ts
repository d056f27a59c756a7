import type { Fields } from '../../json.ts';
import type { TurnStatus } from '../../state/turn.ts';
import type { Adapter } from '../../transcript/adapter.ts';

/** The end of a transcript, oldest first, back to the record that `isFarEnough` accepts. */
export type LastRecords = (isFarEnough: (record: Fields) => boolean) => Fields[];

/** For an agent with records whose meaning depends on their neighbours. */
export interface RevisingAdapter extends Adapter {
  /** Corrects what the records add up to when each is read alone. */
  revise(turn: TurnStatus, lastRecords: LastRecords): TurnStatus;
}
