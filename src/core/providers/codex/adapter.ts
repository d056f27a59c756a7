import { asFields, asLine, asList, asNumber, asText, asTime, type Fields } from '../../json.ts';
import type { ErrorKind, Surface } from '../../snapshot.ts';
import { type Call, ended, errorKindOfStatus, failed, replied, type TurnEvent, usageOf } from '../../state/events.ts';
import { SECOND } from '../../time.ts';
import type { Adapter } from '../../transcript/adapter.ts';
import type { RateWindow } from '../../usage.ts';
import { callOf, planIn, shellsLeftBy } from './calls.ts';
import { unknownType } from './record-types.ts';

/** The user's own `!` command. Nothing says what it is until it has ended. */
const USER_SHELL: Call = { id: 'user-shell', kind: 'tool', detail: '' };

const output = (calls: Call[] = []): TurnEvent => ({ kind: 'output', calls, reply: null, reopens: false });
const input = (answers: string[] = []): TurnEvent => ({ kind: 'input', answers, reopens: false });
const message = (words: unknown): TurnEvent[] => [
  input([USER_SHELL.id]),
  { kind: 'side-question', text: null },
  { kind: 'facts', facts: { prompt: asLine(words) } },
];

/** `source` cannot tell: the terminal reports `vscode` when it runs through the daemon. */
function surfaceOf(originator: string): Surface {
  if (/exec|sdk/i.test(originator)) return 'headless';
  if (/desktop/i.test(originator)) return 'desktop';
  return /vscode/i.test(originator) ? 'editor' : 'terminal';
}

function sessionFacts(meta: Fields): TurnEvent {
  const { subagent, internal } = asFields(meta.source);
  const parent = asText(meta.parent_thread_id) ?? asText(asFields(asFields(subagent).thread_spawn).parent_thread_id);
  return {
    kind: 'facts',
    facts: {
      cwd: asText(meta.cwd),
      branch: asText(asFields(meta.git).branch),
      version: asText(meta.cli_version),
      surface: surfaceOf(asText(meta.originator) ?? ''),
      agentName: asLine(asText(meta.agent_path)?.split('/').at(-1) ?? meta.agent_nickname, 60),
      // A side chat is a copy too, but the conversation stays where it is.
      forkedFrom: meta.attached_thread === true ? null : asText(meta.forked_from_id),
      forkedAt: asTime(meta.timestamp),
      parent: parent ?? (subagent || internal ? '' : null),
    },
  };
}

const ERROR_KINDS: [RegExp, ErrorKind][] = [
  [/^(usage_limit_exceeded|usage_not_included)/, 'credit'],
  [/^unauthorized/, 'login'],
  [/policy/, 'refusal'],
  [/^(internal_server_error|server_overloaded|rate_limit_exceeded|http_connection_failed|response_)/, 'passing'],
];

/** `info` is a name, or an object with that name as its only key. */
function errorKindOf(info: unknown, words: string | null): ErrorKind {
  const [name = '', fields] = Object.entries(asFields(info))[0] ?? [asText(info) ?? ''];
  const status = asNumber(asFields(fields).http_status_code);
  if (status !== null && status >= 400) return errorKindOfStatus(status);
  const known = ERROR_KINDS.find(([pattern]) => pattern.test(name))?.[1];
  if (known) return known;
  if (/^stream disconnected/i.test(words ?? '')) return 'passing';
  return errorKindOfStatus(asNumber(Number(/^unexpected status (\d{3})/.exec(words ?? '')?.[1])));
}

const textOf = (content: unknown): string =>
  asList(content)
    .map((part) => asText(asFields(part).text) ?? '')
    .join('');

function itemEvents(item: Fields): TurnEvent[] {
  if (item.type === 'UserMessage') return message(asFields(asList(item.content)[0]).text);
  if (item.type === 'CommandExecution' && asText(item.process_id))
    return [{ kind: 'task', id: String(item.process_id), task: null }];
  if (item.type === 'Plan') return [output(), { kind: 'reply', text: asText(item.text) ?? '', isPlan: true }];
  if (item.type !== 'AgentMessage') return [];
  const question = asFields(asList(item.questions)[0]);
  const text = item.delivery === 'async' ? asLine(question.title ?? question.question, 500) : null;
  return [output(), ...(text ? [{ kind: 'side-question' as const, text }] : replied(textOf(item.content)))];
}

function contextOf(info: Fields): TurnEvent {
  const used = asNumber(asFields(info.last_token_usage).total_tokens);
  return { kind: 'context', used, size: asNumber(info.model_context_window) };
}

function completion(record: Fields, payload: Fields): TurnEvent {
  const turn = asFields(payload.turn);
  const cause = payload.error ?? turn.error;
  if (turn.status === 'interrupted') return ended('interrupted');
  if (cause || turn.status === 'failed') {
    const error = asFields(cause);
    const words = asLine(error.message ?? cause, 500);
    // Spent credit has the same code as a usage limit, and nothing resets.
    const isLimit =
      (error.codex_error_info ?? 'usage_limit_exceeded') === 'usage_limit_exceeded' &&
      (words === null ? 'codex_error_info' in error : /usage limit/i.test(words));
    return isLimit ? ended('limited', 'sure', words) : failed(errorKindOf(error.codex_error_info, words), words);
  }
  // Releases that neither number their records nor time their turns do not write down errors either.
  const mayHaveFailed = payload.last_agent_message === null && (record.ordinal ?? payload.duration_ms) === undefined;
  return ended('done', mayHaveFailed ? 'unconfirmed' : 'sure');
}

function usage(limits: Fields): TurnEvent[] {
  const windows = [limits.primary, limits.secondary].map(asFields).flatMap((window): RateWindow[] => {
    const minutes = asNumber(window.window_minutes);
    const usedPercent = asNumber(window.used_percent);
    const resetsAt = asTime(window.resets_at, SECOND);
    return minutes === null || usedPercent === null || resetsAt === null ? [] : [{ minutes, usedPercent, resetsAt }];
  });
  return usageOf(windows, (limits.limit_id ?? 'codex') === 'codex');
}

/** A turn that nothing triggered is a `!` command, unless a `turn_context` follows to show that the model is asked. */
function turnStart({ turn_trigger, parent_turn_id }: Fields): TurnEvent[] {
  if (turn_trigger !== null || parent_turn_id !== null) return [{ kind: 'start', automatic: turn_trigger === 'goal' }];
  return [
    { kind: 'start', automatic: false, shell: true },
    { kind: 'running', call: USER_SHELL },
  ];
}

function payloadEvents(record: Fields, payload: Fields): TurnEvent[] {
  switch (payload.type) {
    case 'task_started':
    case 'turn_started':
    case 'turn/started':
      return turnStart(asFields(payload.turn_attribution));
    case 'task_complete':
    case 'turn_complete':
    case 'turn/completed':
      return [...replied(payload.last_agent_message), completion(record, payload)];
    case 'turn_aborted':
      return [
        payload.reason === 'budget_limited'
          ? failed('other', null, { code: 'token-budget-spent' })
          : ended('interrupted'),
      ];
    case 'token_count':
      // Never progress: a stream that hangs writes one at each retry.
      return [...usage(asFields(payload.rate_limits)), contextOf(asFields(payload.info))];
    case 'user_message':
      return message(payload.message);
    case 'item_completed':
      return itemEvents(asFields(payload.item));
    case 'message':
      return payload.role === 'assistant' ? [output()] : [];
    case 'agent_message':
      // As a response item it is a message from another agent.
      return record.type === 'event_msg' ? [output(), ...replied(payload.message)] : [input()];
    case 'reasoning':
    case 'web_search_call':
    case 'tool_search_call':
    case 'image_generation_call':
      return [output()];
    case 'function_call':
    case 'custom_tool_call':
    case 'local_shell_call':
      return [output([callOf(payload)]), ...planIn(payload)];
    case 'function_call_output':
    case 'custom_tool_call_output':
      return [input([asText(payload.call_id) ?? '']), ...shellsLeftBy(payload.output)];
    default:
      return [];
  }
}

export const codexAdapter: Adapter = {
  redaction: {
    codes:
      'type role status reason turn_trigger error codex_error_info originator cli_version approval_policy approvals_reviewer limit_id timestamp name model id turn_id call_id parent_thread_id parent_turn_id',
    values:
      'ordinal duration_ms resets_at used_percent window_minutes payload item turn turn_attribution rate_limits primary secondary',
    texts: 'message content text arguments input last_agent_message',
    emptied: 'input',
    markers:
      /usage limit|\{"duration_ms":\s*\d+\}|require_escalated|with_additional_permissions|tools\.(?:exec_command|apply_patch|request_\w+|\w+_agent)\(/gi,
  },
  idOf(record) {
    const payload = asFields(record.payload);
    return asText([record.id, payload.turn_id, payload.item_id, payload.call_id].find(asText));
  },
  timeOf: (record) => asTime(record.timestamp),
  unknownType,
  eventsOf(record) {
    const payload = asFields(record.payload);
    if (record.type === 'session_meta') return [sessionFacts(payload)];
    if (record.type === 'compacted') return [output()];
    if (record.type !== 'turn_context') return payloadEvents(record, payload);
    const asksUser = payload.approval_policy !== 'never' && (payload.approvals_reviewer ?? 'user') === 'user';
    // Older releases write one at each retry, which is no progress.
    return [{ kind: 'facts', facts: { asksUser } }, ...(record.ordinal === undefined ? [] : [input([USER_SHELL.id])])];
  },
};
