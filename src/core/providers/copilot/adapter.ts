import { asFields, asLine, asList, asNumber, asText, asTime, type Fields } from '../../json.ts';
import { ended, failed, replied, type TurnEvent } from '../../state/events.ts';
import { API_ERROR_MARKERS, delayIn, endedByError, limitedBy } from '../common/api-error.ts';
import type { RevisingAdapter } from '../common/revising-adapter.ts';
import { requestsFirst } from '../common/tool-call.ts';
import { callEvents } from './calls.ts';

const KNOWN_TYPES =
  /^(session|assistant|user|system|tool|permission|subagent|hook|skill|user_input|elicitation)\.|^abort$/;
const RESET_DATE = /reset on \w+ \d+, \d{4} at [\d:]+ ?[AP]M/i;

function failure({ errorType, errorCode, message, statusCode }: Fields, at: number | null): TurnEvent {
  const text = asText(message) ?? '';
  if (errorType === 'authentication') return failed('login', asLine(text));
  if (errorType === 'quota') return failed('credit', asLine(text));
  if (errorType !== 'rate_limit') return endedByError(text, asNumber(statusCode), at);
  // One that names no reset is a throttle.
  const isLimit = delayIn(text) !== null || RESET_DATE.test(text) || /weekly/.test(String(errorCode));
  return isLimit ? limitedBy(text, at) : failed('passing', asLine(text));
}

function ownEvents({ type, timestamp }: Fields, data: Fields): TurnEvent[] {
  const step: TurnEvent = { kind: 'input', answers: [], reopens: true };
  switch (type) {
    case 'session.start':
    case 'session.resume': {
      const { cwd, branch } = asFields(data.context);
      const facts = { cwd: asText(cwd), branch: asText(branch), version: asText(data.copilotVersion) };
      return [{ kind: 'facts', facts }];
    }
    case 'user.message':
      if (data.delivery === 'steering') return [step];
      return [
        { kind: 'start', automatic: false },
        { kind: 'facts', facts: { prompt: asLine(data.content) } },
      ];
    // This wraps one request to the model, not the user's turn. Finished background work starts one with no prompt.
    case 'assistant.turn_start':
      return [step];
    case 'assistant.message': {
      const output: TurnEvent = { kind: 'output', calls: [], reply: null, reopens: true };
      return [output, ...replied(data.content), ...(asList(data.toolRequests).length === 0 ? [ended('done')] : [])];
    }
    case 'session.usage_record': {
      const { inputTokens, maxPromptTokens, interactionType } = asFields(data.usage);
      const context: TurnEvent = { kind: 'context', used: asNumber(inputTokens), size: asNumber(maxPromptTokens) };
      return interactionType === 'conversation-agent' ? [context] : [];
    }
    case 'session.task_complete':
      return [...replied(data.summary), ended('done')];
    case 'abort':
      return [ended('interrupted')];
    case 'session.error':
      return [failure(data, asTime(timestamp))];
    default:
      return callEvents(type, data);
  }
}

export const copilotAdapter: RevisingAdapter = {
  redaction: {
    codes: 'type id timestamp agentId toolCallId requestId toolName kind delivery errorType errorCode copilotVersion',
    values: 'data statusCode cancelled permissionRequest toolRequests',
    texts: 'message',
    emptied: 'toolRequests',
    markers: new RegExp(`${API_ERROR_MARKERS}|${RESET_DATE.source}`, 'gi'),
  },
  idOf: (record) => asText(record.id),
  timeOf: (record) => asTime(record.timestamp),
  unknownType: ({ type }) => (KNOWN_TYPES.test(String(type)) ? null : String(type)),
  eventsOf(record) {
    const data = asFields(record.data);
    if (!record.agentId) return ownEvents(record, data);
    // Esc after the answer stops the subagents, and writes no `abort`.
    return record.type === 'subagent.completed' && data.cancelled === true ? [ended('interrupted')] : [];
  },
  revise: (turn) => ({ ...turn, calls: requestsFirst(turn.calls) }),
};
