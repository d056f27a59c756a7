import type { Answer } from '../../answers/answer.ts';
import { wholeRequest } from '../../answers/request.ts';
import { asFields, asList, type Fields } from '../../json.ts';
import type { Obstacle } from '../../messages/answers.ts';
import type { Request } from '../../snapshot.ts';
import { askedBy } from './calls.ts';

/** A tool call as the plugin's hook is told of it. */
export interface HookCall {
  tool: string;
  input: Fields;
  cwd: string | null;
}

/** Tools whose input says all that an approval lets them do. */
const PLAIN_TOOL = /^(Read|Glob|Grep|WebFetch|WebSearch|NotebookEdit|mcp__.+)$/;

const REFUSAL = 'The user refused this.';
const PLAN_REFUSAL = 'The user wants to keep planning.';

function obstacleTo(kind: Request['kind'], { tool, input }: HookCall): Obstacle | undefined {
  if (kind === 'other' && !PLAIN_TOOL.test(tool)) return 'unknown-kind';
  // Neither leaving the sandbox, nor the commands that a plan wants allowed ahead, is part of the text.
  if (input.dangerouslyDisableSandbox || asList(input.allowedPrompts).length > 0) return 'wider-grant';
  return undefined;
}

/** `diff` is what an edit would do to the file as it is. Without one, an edit is not known whole. */
export function requestOf(id: string, call: HookCall, diff: string | null): Request {
  const asked = askedBy(call.tool, call.input, call.cwd);
  const text = asked.kind === 'other' ? JSON.stringify(call.input, null, 2) : (diff ?? asked.text);
  const obstacle = asked.kind === 'edit' && diff === null ? 'cut' : obstacleTo(asked.kind, call);
  return wholeRequest(id, { ...asked, text, takesMessage: true }, obstacle);
}

/** The file's text after the call. Null if the call does not fit it. */
export function editedText(before: string, { tool, input }: HookCall): string | null {
  if (tool === 'Write') return typeof input.content === 'string' ? input.content : null;
  let text = before;
  for (const edit of tool === 'Edit' ? [input] : asList(input.edits).map(asFields)) {
    const { old_string: old, new_string: fresh } = edit;
    if (typeof old !== 'string' || typeof fresh !== 'string' || !text.includes(old)) return null;
    text = edit.replace_all && old !== '' ? text.replaceAll(old, () => fresh) : text.replace(old, () => fresh);
  }
  return text;
}

/** What the hook prints for that answer. */
export function hookOutputOf({ tool, input }: HookCall, answer: Answer): Fields {
  const decision = (): Fields => {
    const isPlan = tool === 'ExitPlanMode';
    if (answer.kind === 'deny')
      return { behavior: 'deny', message: answer.message ?? (isPlan ? PLAN_REFUSAL : REFUSAL) };
    // For a plan, a plain allow is ignored.
    if (answer.kind === 'allow') return isPlan ? { behavior: 'allow', updatedInput: input } : { behavior: 'allow' };
    const questions = asList(input.questions).map((question) => String(asFields(question).question));
    const answers = Object.fromEntries(questions.map((text, index) => [text, answer.choices[index]?.join(', ')]));
    return { behavior: 'allow', updatedInput: { ...input, answers } };
  };
  return { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: decision() } };
}
