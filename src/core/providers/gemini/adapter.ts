import { asFields, asLine, asList, asText, asTime, type Fields } from '../../json.ts';
import { type Call, ended, replied, type TurnEvent } from '../../state/events.ts';
import { todosOf } from '../../state/tool-input.ts';
import { advance, type TurnStatus } from '../../state/turn.ts';
import { API_ERROR_MARKERS, endedByError } from '../common/api-error.ts';
import type { LastRecords, RevisingAdapter } from '../common/revising-adapter.ts';
import { textOfParts, toolCall } from '../common/tool-call.ts';
import { isReply, withoutCopies } from './reloads.ts';

/** These are stored as the user's words, but start no turn. */
const NO_PROMPT = /^(?:<session_context>|I ran the following shell command:)/;
const CANCELLED = /^Request cancelled/;
const API_ERROR = /^\[API Error: /;
const STATUS = /\bcode\\?": ?(\d{3})\b/;
const IS_OVER = /^(success|error|cancelled)$/;

/** A call looks the same while it waits for approval and while it runs, so any but these may be asking. */
const KINDS = new Map<unknown, Call['kind']>([
  ['ask_user', 'question'],
  ['exit_plan_mode', 'approval'],
  ['invoke_agent', 'subagent'],
]);

const callsOf = (record: Fields): Fields[] => asList(record.toolCalls).map(asFields);

function callOf({ id, name, args }: Fields): Call {
  const call = toolCall(id, name, asFields(args), KINDS.get(name) ?? 'guarded');
  return name === 'exit_plan_mode' ? { ...call, asks: { kind: 'plan', tool: name, text: null } } : call;
}

/** A reply is written first without its calls, and then again whenever one of them changes. */
function replyEvents(record: Fields): TurnEvent[] {
  const calls = callsOf(record);
  const open = calls.filter(({ status }) => !IS_OVER.test(String(status)));
  // The call that Esc stopped is written after the line that says so.
  const reopens = !calls.some(({ status }) => status === 'cancelled');
  const succeeded = (tool: string): Fields | undefined =>
    calls.findLast(({ name, status }) => name === tool && status === 'success');
  return [
    { kind: 'input', answers: calls.map(({ id }) => asText(id) ?? ''), reopens },
    { kind: 'output', calls: open.map(callOf), reply: asText(record.id), reopens },
    ...replied(textOfParts(record.content)),
    ...todosOf(asFields(succeeded('write_todos')?.args).todos, 'description'),
    ...(calls.length === 0 || succeeded('complete_task') ? [ended('done')] : []),
  ];
}

function userEvents({ content }: Fields): TurnEvent[] {
  const results = asList(content).flatMap((part) => asFields(part).functionResponse ?? []);
  if (results.length > 0)
    return [{ kind: 'input', answers: results.map((result) => asText(asFields(result).id) ?? ''), reopens: false }];
  const words = textOfParts(content);
  if (NO_PROMPT.test(words)) return [];
  return [
    { kind: 'start', automatic: false },
    { kind: 'facts', facts: { prompt: asLine(words) } },
  ];
}

function errorEvents(text: string, at: number | null): TurnEvent[] {
  if (!API_ERROR.test(text)) return [];
  const cause = text.replace(API_ERROR, '').replace(/\](\n[^\]]*)?$/, '');
  return [endedByError(cause, Number(STATUS.exec(cause)?.[1]) || null, at)];
}

const timeOf = (record: Fields): number | null =>
  Math.max(...[record, ...callsOf(record)].map(({ timestamp }) => asTime(timestamp) ?? 0)) || null;

const isStep = ({ type }: Fields): boolean => type === 'user' || type === 'gemini';

export const geminiAdapter: RevisingAdapter = {
  redaction: {
    codes: 'id timestamp type name status model $rewindTo',
    values: 'toolCalls functionResponse $set sessionId',
    texts: 'content text args',
    emptied: 'args',
    markers: new RegExp(
      [API_ERROR_MARKERS, ...[NO_PROMPT, CANCELLED, API_ERROR].map(({ source }) => source)].join('|'),
      'gi',
    ),
  },
  idOf: (record) => asText(record.id),
  timeOf,
  unknownType(record) {
    const type = asText(record.type) ?? Object.keys(record)[0] ?? '';
    return /^(user|gemini|info|warning|error|sessionId|\$set|\$patch|\$rewindTo)$/.test(type) ? null : type;
  },
  eventsOf(record) {
    switch (record.type) {
      case 'user':
        return userEvents(record);
      // One with no model stands in for a reply that was cut off.
      case 'gemini':
        return record.model ? replyEvents(record) : [];
      case 'info':
        return CANCELLED.test(textOfParts(record.content)) ? [ended('interrupted')] : [];
      case 'error':
        return errorEvents(textOfParts(record.content), timeOf(record));
      default: {
        // A failed prompt is taken back. A headless run writes nothing else about it.
        if (record.$rewindTo) return [ended('error', 'weak')];
        const generatedTitle = asLine(asFields(record.$set).summary);
        return generatedTitle ? [{ kind: 'facts', facts: { generatedTitle } }] : [];
      }
    }
  },
  revise(turn, lastRecords) {
    const { ending, activityDate } = turn;
    if (!ending) return turn.calls.length > 0 ? turn : (endedBeforeCompression(lastRecords) ?? turn);
    if (!ending.resetsAt) return turn;
    // A limit is written when the user answers its dialog, but its delay counts from the refusal.
    const refusedAt = timeOf(lastRecords(isStep)[0] ?? {}) ?? activityDate;
    return { ...turn, ending: { ...ending, resetsAt: ending.resetsAt - activityDate + refusedAt } };
  },
};

/** Compressing the history writes the earlier prompts again, which starts no turn. */
function endedBeforeCompression(lastRecords: LastRecords): TurnStatus | null {
  let turn: TurnStatus | null = null;
  for (const record of withoutCopies(lastRecords(isReply))) {
    const stamp = { key: asText(record.id) ?? '', at: timeOf(record) ?? 0 };
    for (const event of geminiAdapter.eventsOf(record, false)) turn = advance(turn, event, stamp);
  }
  return turn?.ending ? turn : null;
}
