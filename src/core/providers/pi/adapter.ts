import { asFields, asLine, asList, asText, asTime, type Fields } from '../../json.ts';
import { ended, failed, replied, type TurnEvent } from '../../state/events.ts';
import { SECOND } from '../../time.ts';
import { API_ERROR_MARKERS, endedByError } from '../common/api-error.ts';
import type { LastRecords, RevisingAdapter } from '../common/revising-adapter.ts';
import { textOfParts, toolCall } from '../common/tool-call.ts';

const KNOWN_TYPES =
  /^(session|message|session_info|model_change|thinking_level_change|context_edit|usage|compaction|branch_summary|label|custom|custom_message)$/;
const STATUS = /^\d{3}\b/;
const RETRY_DELAYS = [2 * SECOND, 4 * SECOND, 8 * SECOND];

function endingOf({ stopReason, errorMessage }: Fields, at: number | null): TurnEvent[] {
  const text = asText(errorMessage) ?? '';
  if (stopReason === 'error') return [endedByError(text, Number(STATUS.exec(text)?.[0]) || null, at)];
  if (stopReason === 'length') return [failed('other', stopReason)];
  if (stopReason === 'aborted') return [ended('interrupted')];
  return stopReason === 'stop' ? [ended('done')] : [];
}

function messageEvents(record: Fields): TurnEvent[] {
  const message = asFields(record.message);
  switch (message.role) {
    case 'user':
      return [
        { kind: 'start', automatic: false },
        { kind: 'facts', facts: { prompt: asLine(textOfParts(message.content)) } },
      ];
    case 'toolResult':
      return [{ kind: 'input', answers: [asText(message.toolCallId) ?? ''], reopens: false }];
    case 'assistant': {
      const calls = asList(message.content)
        .map(asFields)
        .filter(({ type }) => type === 'toolCall')
        .map(({ id, name, arguments: input }) => toolCall(id, name, asFields(input)));
      const ending = endingOf(message, asTime(record.timestamp));
      return [
        { kind: 'output', calls, reply: asText(record.id), reopens: true },
        ...replied(textOfParts(message.content)),
        ...(calls.length > 0 && message.stopReason === 'stop' ? [] : ending),
      ];
    }
    default:
      return [];
  }
}

const isFailure = ({ message }: Fields): boolean => asFields(message).stopReason === 'error';
const isProgress = (record: Fields): boolean => !isFailure(record) && messageEvents(record).length > 0;

/** Older releases do not mark a failure that they will retry. This is when the next try is due, if one is. */
export function unmarkedRetryAt(lastRecords: LastRecords): number | null {
  const failures = lastRecords(isProgress).filter(isFailure);
  const { timestamp, message } = failures.at(-1) ?? {};
  const delay = RETRY_DELAYS[failures.length - 1];
  // The releases that mark retries also time their replies.
  return delay === undefined || 'durationMs' in asFields(message) ? null : (asTime(timestamp) ?? 0) + delay;
}

export const piAdapter: RevisingAdapter = {
  redaction: {
    codes: 'type id timestamp role stopReason toolCallId targetId',
    values: 'message durationMs',
    texts: 'content errorMessage arguments',
    emptied: 'arguments',
    markers: new RegExp(`${STATUS.source}|${API_ERROR_MARKERS}`, 'gi'),
  },
  idOf: (record) => asText(record.id),
  timeOf: (record) => asTime(record.timestamp),
  unknownType: ({ type }) => (KNOWN_TYPES.test(String(type)) ? null : String(type)),
  eventsOf(record) {
    if (record.type === 'session') return [{ kind: 'facts', facts: { cwd: asText(record.cwd) } }];
    if (record.type === 'session_info') return [{ kind: 'facts', facts: { customTitle: asLine(record.name) } }];
    return record.type === 'message' ? messageEvents(record) : [];
  },
  /** Each failed try is written as an error. One that is then struck from the context is tried again, which is no progress. */
  revise(turn, lastRecords) {
    if (turn.ending?.reason !== 'error' && turn.ending?.reason !== 'limited') return turn;
    const records = lastRecords(isProgress);
    const failure = records.findLast(isFailure);
    if (!failure || !records.some(({ type, targetId }) => type === 'context_edit' && targetId === failure.id))
      return turn;
    const [{ id, timestamp } = failure] = records;
    return { ...turn, ending: null, key: asText(id) ?? turn.key, activityDate: asTime(timestamp) ?? turn.activityDate };
  },
};
