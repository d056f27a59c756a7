import { asFields, asLine, asText, type Fields } from '../../json.ts';
import type { Asked, Call, TurnEvent } from '../../state/events.ts';
import { toolCall } from '../common/tool-call.ts';

function startedCall({ toolCallId, toolName, arguments: given }: Fields): Call {
  const input = asFields(given);
  if (toolName === 'ask_user') {
    const [first] = Object.values(asFields(asFields(input.requestedSchema).properties));
    const question = { question: input.message ?? input.question, options: asFields(first).enum ?? input.choices };
    return toolCall(toolCallId, toolName, { questions: [question] }, 'question');
  }
  const call = toolCall(toolCallId, toolName, input, toolName === 'task' ? 'subagent' : 'tool');
  if (toolName !== 'exit_plan_mode') return call;
  const asks: Asked = { kind: 'plan', tool: toolName, text: asText(input.summary) };
  return { ...call, kind: 'approval', detail: asLine(input.summary) ?? call.detail, asks };
}

function requestedCall({ requestId, permissionRequest }: Fields): Call {
  const { kind, fullCommandText, intention, path, fileName, url, diff, toolName } = asFields(permissionRequest);
  const input = { command: fullCommandText, path: path ?? fileName, url, description: intention };
  const call = toolCall(requestId, toolName ?? kind, input, 'approval');
  return asText(diff) ? { ...call, asks: { kind: 'edit', tool: String(kind), text: asText(diff) } } : call;
}

const opened = (call: Call): TurnEvent[] => [{ kind: 'output', calls: [call], reply: null, reopens: false }];
const closed = (id: unknown): TurnEvent[] => [{ kind: 'input', answers: [asText(id) ?? ''], reopens: false }];

/** The lines that open and close calls and requests, which a session and its subagents write alike. */
export function callEvents(type: unknown, data: Fields): TurnEvent[] {
  switch (type) {
    case 'tool.execution_start':
      return opened(startedCall(data));
    case 'tool.execution_complete':
      return closed(data.toolCallId);
    case 'permission.requested':
      return opened(requestedCall(data));
    case 'permission.completed':
      return closed(data.requestId);
    default:
      return [];
  }
}
