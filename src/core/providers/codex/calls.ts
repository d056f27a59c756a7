import { asFields, asLine, asList, asText, type Fields, parseFields } from '../../json.ts';
import type { Call } from '../../state/events.ts';
import { plainLine } from '../../text.ts';

const CALL_KINDS = new Map<string, Call['kind']>([
  ['request_user_input', 'question'],
  ['request_permissions', 'guarded'],
  ['apply_patch', 'guarded'],
  ['spawn_agent', 'subagent'],
  ['wait_agent', 'subagent'],
]);

const ESCALATION = /require_escalated|with_additional_permissions|with_escalated_permissions"?\s*:\s*true/;
const SCRIPT_TOOL = /\btools\.(\w+)\(/;
const SCRIPT_COMMAND = /\bcmd["']?\s*:\s*(["'`])((?:\\.|(?!\1)[^\\]){1,2000})/;
const PATCHED_FILE = /\*\*\* (?:Add|Update|Delete) File: (.+?)(?:\\n|\n)/;

/** Newer models call their tools from a script, whose source is all that the rollout holds. */
function commandInScript(script: string): string | null {
  const literal = SCRIPT_COMMAND.exec(script)?.[2];
  return literal === undefined ? null : (asText(parseFields(`{"text":"${literal}"}`)?.text) ?? literal);
}

export function callOf(payload: Fields): Call {
  const source = asText(payload.arguments) ?? asText(payload.input) ?? '';
  const isScript = payload.name === 'exec';
  const name = (isScript ? SCRIPT_TOOL.exec(source)?.[1] : asText(payload.name)) ?? 'tool';
  const input = parseFields(source) ?? asFields(payload.action);
  const command = isScript
    ? commandInScript(source)
    : (asText(input.cmd) ?? asText(input.command) ?? asText(asList(input.command).at(-1)));
  const file = PATCHED_FILE.exec(source)?.[1];
  const question = asLine(asFields(asList(input.questions)[0]).question);
  return {
    id: asText(payload.call_id) ?? '',
    kind: ESCALATION.test(source) ? 'guarded' : (CALL_KINDS.get(name) ?? 'tool'),
    detail: question ?? plainLine(command ? `Shell: ${command}` : file ? `Edit: ${file}` : name),
    command: command ? plainLine(command, 2000) : undefined,
  };
}
