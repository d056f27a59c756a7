import { asFields, asLine, asNumber, asText, asTime, type Fields } from '../../json.ts';
import type { TurnEvent } from '../../state/events.ts';
import { SECOND } from '../../time.ts';

/** A headless run gives up, and writes nothing more, when the model's result has failed its schema several times. */
export function schemaRejection(result: unknown): TurnEvent[] {
  if (!asText(result)?.startsWith('Error: Output does not match required schema')) return [];
  return [{ kind: 'may-exit', ending: { reason: 'error', detail: asLine(result), resetsAt: null } }];
}

export function exitEvents({ type, totalCostUSD, snapshot, isSnapshotUpdate }: Fields): TurnEvent[] {
  if (type === 'cost-state') return [{ kind: 'exit', spentUsd: asNumber(totalCostUSD) ?? 0 }];
  const takenAt =
    type === 'file-history-snapshot' && isSnapshotUpdate === false && asTime(asFields(snapshot).timestamp);
  if (!takenAt) return [];
  // One is taken for whatever the user submits, and is all that `/exit` leaves. A prompt's own comes in the same instant.
  return [
    { kind: 'may-exit', ending: { reason: 'interrupted', detail: null, resetsAt: null }, since: takenAt - SECOND },
  ];
}
