import type { Session } from '../snapshot.ts';
import { plainLine } from '../text.ts';
import { MINUTE } from '../time.ts';
import type { NotedContext } from '../usage.ts';
import type { Task, Todo, TurnEvent } from './events.ts';
import type { TurnStatus } from './turn.ts';

const REPLY_CHARACTERS = 1000;
const MAX_TODOS = 200;
const MAX_TASKS = 100;
/** A status line notes its figure at least once a minute while replies come, so a later reply means that it is gone. */
const NOTE_OUTDATED = 2 * MINUTE;
const UNSAFE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: terminal escapes are what it removes
  /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|(?![\n\t])\p{Cc}|[\u202a-\u202e\u2066-\u2069]/gu;

/** What a session's detail events add up to. It is kept apart from the turn, which the report stores. */
export interface Details {
  reply?: { end: string; at: number };
  /** When a plan was last proposed. */
  plannedAt?: number;
  todos?: (Todo & { id?: string })[];
  contextUsed?: number;
  contextSize?: number;
  sideQuestion?: string | null;
  tasks?: (Task & { id: string; at: number })[];
  movedTo?: string;
}

/** The end of a reply, with its line breaks, and with nothing that could steer a terminal. */
function endOf(text: string): string {
  const clean = text.replace(UNSAFE, '').trim();
  if (clean.length <= REPLY_CHARACTERS) return clean;
  return `…${clean.slice(1 - REPLY_CHARACTERS).replace(/^[\udc00-\udfff]/, '')}`;
}

function changeTodo(todos: Details['todos'] = [], id: string, change: Partial<Todo> | null): Details['todos'] {
  if (change === null) return todos.filter((todo) => todo.id !== id);
  if (todos.some((todo) => todo.id === id))
    return todos.map((todo) => (todo.id === id ? { ...todo, ...change } : todo));
  // A change to an entry whose beginning was not read: a count of the rest would be wrong.
  if (change.text === undefined) return undefined;
  const unfinished = todos.every(({ status }) => status === 'done') ? [] : todos.slice(1 - MAX_TODOS);
  return [...unfinished, { id, text: change.text, status: change.status ?? 'open' }];
}

export function detailsAfter(details: Details | undefined, event: TurnEvent, at: number): Details | undefined {
  switch (event.kind) {
    case 'reply':
      // Most replies are soon replaced by the next, so they are only cut here, and cleaned when shown.
      return {
        ...details,
        reply: { end: event.text.trimEnd().slice(-3 * REPLY_CHARACTERS), at },
        ...(event.isPlan && { plannedAt: at }),
      };
    case 'todos':
      return { ...details, todos: event.todos.slice(0, MAX_TODOS) };
    case 'todo':
      return { ...details, todos: changeTodo(details?.todos, event.id, event.change) };
    case 'context':
      return {
        ...details,
        contextUsed: event.used ?? details?.contextUsed,
        contextSize: event.size ?? details?.contextSize,
      };
    case 'side-question':
      return { ...details, sideQuestion: event.text };
    case 'task': {
      const others = details?.tasks?.filter(({ id }) => id !== event.id).slice(1 - MAX_TASKS) ?? [];
      return { ...details, tasks: event.task ? [...others, { ...event.task, id: event.id, at }] : others };
    }
    case 'woke': {
      const fired = details?.tasks?.find(({ id }) => id === event.id);
      const next =
        fired?.kind === 'wake-up' && fired.repeats && event.period ? { ...fired, dueAt: at + event.period } : null;
      return detailsAfter(details, { kind: 'task', id: event.id, task: next }, at);
    }
    case 'moved':
      return { ...details, movedTo: event.to };
    case 'start':
      return details?.movedTo ? { ...details, movedTo: undefined } : details;
    default:
      return details;
  }
}

function progressOf(todos: Todo[]): Session['todos'] {
  const current = todos.find(({ status }) => status === 'current');
  const done = todos.filter(({ status }) => status === 'done').length;
  return todos.length > 0 ? { done, total: todos.length, current: current ? plainLine(current.text) : null } : null;
}

export function shownDetails(
  { reply, todos = [], contextUsed, contextSize, sideQuestion = null }: Details = {},
  turn: TurnStatus | null,
  noted?: NotedContext,
): Pick<Session, 'lastMessage' | 'todos' | 'contextPercent' | 'sideQuestion'> {
  // An earlier turn's words would be taken for this one's result.
  const isEarlier = turn?.isDone === true && (reply?.at ?? 0) < (turn.startedAt ?? 0);
  const recorded = contextUsed !== undefined && contextSize ? (100 * contextUsed) / contextSize : null;
  const percent = noted && (reply?.at ?? 0) < noted.at + NOTE_OUTDATED ? noted.percent : recorded;
  return {
    lastMessage: reply && !isEarlier ? endOf(reply.end) || null : null,
    todos: progressOf(todos),
    contextPercent: percent === null ? null : Math.max(0, Math.min(100, Math.round(percent))),
    sideQuestion,
  };
}
