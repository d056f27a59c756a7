import { asFields, asLine, asList, asText, type Fields } from '../../json.ts';
import type { Asked, Call } from '../../state/events.ts';
import { diffOf, questionsAsked } from '../../state/tool-input.ts';
import { plainLine } from '../../text.ts';

const CALL_KINDS = new Map<string, Call['kind']>([
  ['AskUserQuestion', 'question'],
  ['ExitPlanMode', 'approval'],
  ['Agent', 'subagent'],
  ['Task', 'subagent'],
]);

/** What the terminal asks about that tool with that input. */
export function askedBy(tool: string, input: Fields, cwd: string | null): Asked {
  const path = asText(input.file_path) ?? '';
  switch (tool) {
    case 'AskUserQuestion':
      return questionsAsked(tool, input.questions);
    case 'ExitPlanMode':
      return { kind: 'plan', tool, text: asText(input.plan) };
    case 'Bash':
    case 'PowerShell': {
      const reason = asText(input.description) ?? undefined;
      return { kind: 'command', tool, text: asText(input.command), cwd: cwd ?? undefined, reason };
    }
    case 'Write':
      return { kind: 'edit', tool, text: diffOf(path, [{ after: input.content }]) };
    case 'Edit':
    case 'MultiEdit': {
      const edits = tool === 'Edit' ? [input] : asList(input.edits).map(asFields);
      const changes = edits.map((edit) => ({ before: edit.old_string, after: edit.new_string }));
      return { kind: 'edit', tool, text: diffOf(path, changes) };
    }
    default:
      return { kind: 'other', tool, text: Object.keys(input).length > 0 ? JSON.stringify(input, null, 2) : null };
  }
}

export function callOf(block: Fields, cwd: string | null): Call {
  const name = asText(block.name) ?? 'Tool';
  const input = asFields(block.input);
  const question = asLine(asFields(asList(input.questions)[0]).question);
  const subject = [input.command, input.file_path, input.url, input.pattern, input.query, input.description].find(
    asText,
  );
  const label = name === 'ExitPlanMode' ? 'Plan' : name;
  return {
    id: asText(block.id) ?? '',
    kind: CALL_KINDS.get(name) ?? 'tool',
    detail: question ?? plainLine(subject ? `${label}: ${subject}` : label),
    ...(CALL_KINDS.get(name) === 'subagent' && { subagent: asLine(input.name ?? input.description, 60) ?? undefined }),
    asks: askedBy(name, input, cwd),
  };
}
