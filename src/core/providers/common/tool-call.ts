import { asFields, asLine, asList, asText, type Fields } from '../../json.ts';
import type { Asked, Call } from '../../state/events.ts';
import { diffOf, questionsAsked } from '../../state/tool-input.ts';
import { plainLine } from '../../text.ts';

/** The first of those fields that holds text. Agents give the same input different names. */
const textIn = (input: Fields, names: string): string | null =>
  asText(
    names
      .split(' ')
      .map((name) => input[name])
      .find(asText),
  );

const PATH = 'filePath file_path path';

function askedBy(tool: string, input: Fields): Asked {
  if (Array.isArray(input.questions)) return questionsAsked(tool, input.questions);
  const command = asText(input.command);
  if (command) return { kind: 'command', tool, text: command, reason: asText(input.description) ?? undefined };
  const path = textIn(input, PATH);
  const edits = (Array.isArray(input.edits) ? input.edits.map(asFields) : [input])
    .map((edit) => ({
      before: textIn(edit, 'oldString old_string old_str oldText'),
      after: textIn(edit, 'newString new_string new_str newText content file_text'),
    }))
    .filter(({ before, after }) => before ?? after);
  if (path && edits.length > 0) return { kind: 'edit', tool, text: diffOf(path, edits) };
  return { kind: 'other', tool, text: Object.keys(input).length > 0 ? JSON.stringify(input, null, 2) : null };
}

/** A call of a tool whose input has the usual shape: a command, a file with changes, or a list of questions. */
export function toolCall(id: unknown, name: unknown, input: Fields, kind: Call['kind'] = 'tool'): Call {
  const tool = asText(name) ?? '?';
  const question = asLine(asFields(asList(input.questions)[0]).question);
  const subject = textIn(input, `command ${PATH} url pattern query description`);
  return {
    id: asText(id) ?? '',
    kind,
    detail: question ?? plainLine(subject ? `${tool}: ${subject}` : tool),
    command: asText(input.command) ?? undefined,
    asks: askedBy(tool, input),
  };
}

const blocks = ({ kind }: Call): boolean => kind === 'approval' || kind === 'question';

/** For an agent whose calls run side by side: the one that waits for the user is the one to show. */
export const requestsFirst = <Each extends Call>(calls: Each[]): Each[] =>
  calls.toSorted((a, b) => Number(blocks(b)) - Number(blocks(a)));

/** A message's text, whether it is a string or a list of parts. Reasoning is left out. */
export const textOfParts = (content: unknown): string =>
  asText(content) ??
  asList(content)
    .map(asFields)
    .flatMap((part) => ((part.type ?? 'text') === 'text' && !part.thought && asText(part.text)) || [])
    .join('\n');
