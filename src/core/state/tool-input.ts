import { asFields, asList, asText } from '../json.ts';
import type { Question } from '../snapshot.ts';
import type { Asked, Todo, TurnEvent } from './events.ts';

/** The agents' tools for questions, todo lists and edits take much the same input. */
const TODO_STATUSES = new Map<unknown, Todo['status']>([
  ['in_progress', 'current'],
  ['completed', 'done'],
]);

export const todoStatusOf = (status: unknown): Todo['status'] => TODO_STATUSES.get(status) ?? 'open';

/** From a list of `{status, [textField]}`. */
export function todosOf(list: unknown, textField: string): TurnEvent[] {
  if (!Array.isArray(list)) return [];
  const entries = list.map(asFields).filter(({ status }) => status !== 'cancelled');
  const todos = entries.map((entry) => ({ text: asText(entry[textField]) ?? '', status: todoStatusOf(entry.status) }));
  return [{ kind: 'todos', todos }];
}

/** From a list of `{question, options: [{label, description}], multiSelect}`. */
export function questionsAsked(tool: string, list: unknown): Asked {
  const questions = asList(list)
    .map(asFields)
    .map(
      (entry): Question => ({
        text: asText(entry.question) ?? '',
        options: asList(entry.options).map((option) => ({
          label: asText(option) ?? asText(asFields(option).label) ?? '',
          description: asText(asFields(option).description),
        })),
        multiple: entry.multiSelect === true || entry.multiple === true,
        takesText: true,
      }),
    );
  return { kind: 'question', tool, text: questions.map(({ text }) => text).join('\n') || null, questions };
}

const marked = (mark: string, text: unknown): string =>
  asText(text) === null ? '' : `${mark}${String(text).replace(/\n$/, '').replaceAll('\n', `\n${mark}`)}\n`;

/** Replacements in one file as a diff. A new file has one, with nothing before. */
export const diffOf = (path: string, edits: { before?: unknown; after: unknown }[]): string =>
  `--- ${path}\n+++ ${path}\n${edits.map(({ before, after }) => `@@\n${marked('-', before)}${marked('+', after)}`).join('')}`;
