import { asFields, asText, type Fields } from '../../json.ts';
import type { TurnEvent } from '../../state/events.ts';
import { todoStatusOf, todosOf } from '../../state/tool-input.ts';

/** Older releases write the whole list each time, and newer ones one task at a time. */
export function todosInCall(block: Fields): TurnEvent[] {
  const input = asFields(block.input);
  if (block.name === 'TodoWrite') return todosOf(input.todos, 'content');
  const id = block.name === 'TaskUpdate' ? asText(input.taskId) : null;
  if (id === null || input.status === undefined) return [];
  return [{ kind: 'todo', id, change: input.status === 'deleted' ? null : { status: todoStatusOf(input.status) } }];
}

/** A new task gets its id only in the result. */
export function todosInResult(result: Fields): TurnEvent[] {
  const task = asFields(result.task);
  const [id, text] = [asText(task.id), asText(task.subject)];
  return id === null || text === null
    ? []
    : [{ kind: 'todo', id, change: { text, status: todoStatusOf(task.status) } }];
}
