import { asFields, asLine, asList, asNumber, asText, asTime, type Fields } from '../../json.ts';
import { type Call, ended, failed, replied, type TurnEvent } from '../../state/events.ts';
import type { Adapter } from '../../transcript/adapter.ts';
import { API_ERROR_MARKERS, endedByError, limitedBy } from '../common/api-error.ts';
import { requestsFirst, textOfParts, toolCall } from '../common/tool-call.ts';

const KNOWN_PARTS = /^(text|reasoning|tool|step-start|step-finish|patch|snapshot|file|agent|subtask|retry|compaction)$/;
const REJECTED = /user rejected permission|user dismissed this question/i;
/** A refusal that comes with advice lets the turn go on. */
const WITH_FEEDBACK = /with the following feedback/i;

const KINDS = new Map<unknown, Call['kind']>([
  ['task', 'subagent'],
  ['question', 'question'],
  ['plan_exit', 'approval'],
]);

export const partsOf = (message: Fields): Fields[] => asList(message.parts).map(asFields);

const wordsOf = (message: Fields): string => textOfParts(partsOf(message).filter(({ synthetic }) => !synthetic));

const callOf = ({ callID, tool, state, isAsking }: Fields): Call =>
  toolCall(callID, tool, asFields(asFields(state).input), isAsking ? 'approval' : KINDS.get(tool));

function wasRejected({ state }: Fields): boolean {
  const error = asText(asFields(state).error) ?? '';
  return REJECTED.test(error) && !WITH_FEEDBACK.test(error);
}

function endingOf(message: Fields): TurnEvent[] {
  const { finish, limit } = message;
  const completed = asTime(asFields(message.time).completed);
  const { name, data } = asFields(message.error);
  if (limit) {
    const { text, at } = asFields(limit);
    const limited = limitedBy(asText(text) ?? '', asTime(at));
    // The CLI waits out a limit and then tries again.
    return completed === null ? [limited, { kind: 'auto-continue', plan: 'armed' }] : [limited];
  }
  if (name === 'MessageAbortedError') return [ended('interrupted')];
  const { message: text, statusCode } = asFields(data);
  if (name === 'ProviderAuthError') return [failed('login', asLine(text))];
  if (name) return [endedByError(asText(text) ?? String(name), asNumber(statusCode), completed)];
  if (completed === null) return [];
  if (!finish || partsOf(message).some(wasRejected)) return [ended('interrupted')];
  if (finish === 'content-filter') return [failed('refusal', finish)];
  if (finish === 'length' || finish === 'error') return [failed('other', finish)];
  // Some vendors say `stop` after a call, and the CLI goes on all the same.
  const goesOn =
    finish === 'tool-calls' || finish === 'unknown' || partsOf(message).some(({ type }) => type === 'tool');
  return goesOn ? [{ kind: 'input', answers: [], reopens: false }] : [ended('done')];
}

function assistantEvents(message: Fields): TurnEvent[] {
  const running = partsOf(message).filter(({ state }) => asFields(state).status === 'running');
  const isBlank = !partsOf(message).some(({ type }) => type === 'text' || type === 'reasoning' || type === 'tool');
  return [
    { kind: 'output', calls: requestsFirst(running.map(callOf)), reply: asText(message.id), reopens: true, isBlank },
    ...(message.summary === true ? [] : replied(wordsOf(message))),
    ...endingOf(message),
  ];
}

/**
 * A record is a row of `message`: its `data`, with its `id`, its `parts` and `updatedAt`, the last write to any
 * of them. `withLog` adds what only the log knows.
 */
export const opencodeAdapter: Adapter = {
  redaction: {
    codes: 'id role type tool callID status finish name',
    values: 'time created completed updatedAt parts state data statusCode synthetic summary isAsking limit at',
    texts: 'text error message input',
    emptied: 'input summary',
    markers: new RegExp(`${API_ERROR_MARKERS}|${REJECTED.source}|${WITH_FEEDBACK.source}`, 'gi'),
  },
  idOf: (message) => asText(message.id),
  timeOf(message) {
    const { created, completed } = asFields(message.time);
    // A prompt's row is written again when its turn's changes are summed up.
    if (message.role === 'user') return asTime(created);
    return asTime(asFields(message.limit).at) ?? asTime(completed) ?? asTime(message.updatedAt) ?? asTime(created);
  },
  unknownType: (message) => asText(partsOf(message).find(({ type }) => !KNOWN_PARTS.test(String(type)))?.type),
  eventsOf(message) {
    if (message.role === 'assistant') return assistantEvents(message);
    if (message.role !== 'user') return [];
    const prompt = asLine(wordsOf(message));
    const parts = partsOf(message);
    const automatic = parts.length > 0 && parts.every(({ synthetic, auto }) => synthetic || auto);
    return [
      { kind: 'start', automatic },
      { kind: 'facts', facts: { prompt } },
    ];
  },
};
