import { asFields, asLine, asList, asNumber, asText, type Fields, parseFields } from '../../json.ts';
import type { Asked, Call, TurnEvent } from '../../state/events.ts';
import { questionsAsked, todosOf } from '../../state/tool-input.ts';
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

/** A script can compute its arguments and make several calls, so its source does not say what is asked. */
function askedBy(tool: string, source: string, input: Fields, command: string | null, isScript: boolean): Asked {
  if (tool === 'request_user_input' && !isScript) return questionsAsked(tool, input.questions);
  if (tool === 'apply_patch') return { kind: 'edit', tool, text: isScript ? null : (asText(input.input) ?? source) };
  if (command === null) return { kind: 'other', tool, text: null };
  const words = asList(input.command);
  const isWhole = !isScript && (words.length === 0 || (words.length === 3 && /^-l?c$/.test(asText(words[1]) ?? '')));
  return {
    kind: 'command',
    tool,
    text: isWhole ? command : null,
    cwd: asText(input.workdir) ?? undefined,
    reason: asText(input.justification) ?? undefined,
  };
}

const SCRIPT_STEP = /\{[^{}]*\bstep["']?\s*:\s*(["'`])((?:\\.|(?!\1)[^\\])*)\1[^{}]*\}/g;

/** The todo list that a call sets. */
export function planIn(payload: Fields): TurnEvent[] {
  if (payload.name === 'update_plan') return todosOf(parseFields(asText(payload.arguments) ?? '')?.plan, 'step');
  const script = payload.name === 'exec' ? (asText(payload.input) ?? '') : '';
  if (!script.includes('tools.update_plan(')) return [];
  const steps = [...script.slice(0, 20_000).matchAll(SCRIPT_STEP)].map(([entry, , step]) => ({
    step,
    status: /\bstatus["']?\s*:\s*["'`](\w+)/.exec(entry)?.[1],
  }));
  return steps.length > 0 ? todosOf(steps, 'step') : [];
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
  // This tool waits on a shell that an earlier call left running, which the row says already.
  const label = name === 'write_stdin' ? 'Shell' : name;
  return {
    id: asText(payload.call_id) ?? '',
    kind: ESCALATION.test(source) ? 'guarded' : (CALL_KINDS.get(name) ?? 'tool'),
    detail: question ?? plainLine(command ? `Shell: ${command}` : file ? `Edit: ${file}` : label),
    command: command ? plainLine(command, 2000) : undefined,
    duration: name === 'sleep' ? (asNumber(input.duration_ms) ?? undefined) : undefined,
    asks: askedBy(name, source, input, command, isScript),
  };
}

const STILL_RUNNING =
  /^(?:\{"chunk_id":"\w+","wall_time_seconds":[\d.e-]+,"session_id":|Chunk ID: .*\nWall time: .*\nProcess running with session ID )(\d+)/;

/** The commands that a call's output says are still running. */
export function shellsLeftBy(output: unknown): TurnEvent[] {
  const texts = [output, ...asList(output).map((part) => asFields(part).text)];
  return texts.flatMap((text): TurnEvent[] => {
    const id = STILL_RUNNING.exec(asText(text) ?? '')?.[1];
    return id ? [{ kind: 'task', id, task: { kind: 'shell' } }] : [];
  });
}
