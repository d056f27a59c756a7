import type { Message } from '../messages/message.ts';
import type { AutoContinue, ErrorKind, Request, Surface } from '../snapshot.ts';
import type { RateWindow } from '../usage.ts';

/** What the user is asked, should a call stop at a request. Its text is whole. */
export type Asked = Pick<Request, 'kind' | 'text' | 'tool' | 'cwd' | 'reason' | 'questions'>;

export interface Call {
  id: string;
  /** The tool and its subject, such as `Bash: npm publish`; for a question, the question. */
  detail: string;
  /** `question` and `approval` always block on the user. `guarded` does if the session's policy asks. */
  kind: 'tool' | 'guarded' | 'subagent' | 'question' | 'approval';
  /** A shell command's text, by which its process can be known. */
  command?: string;
  asks?: Asked;
  /** The name of the subagent that it runs. */
  subagent?: string;
  /** How long it is meant to take, in milliseconds, where it says so. */
  duration?: number;
}

export interface Ending {
  reason: 'done' | 'interrupted' | 'limited' | 'error';
  detail: string | null;
  resetsAt: number | null;
  /** An error without one is `other`. */
  errorKind?: ErrorKind;
  /** Our own explanation, where the agent gave none. */
  note?: Message;
}

export interface Todo {
  text: string;
  status: 'open' | 'current' | 'done';
}

/** Work that can outlast the turn that began it, but not the CLI's process. */
export type Task =
  { kind: 'shell' } | { kind: 'subagent'; name: string } | { kind: 'wake-up'; dueAt: number; repeats?: boolean };

/** What a row shows beside its state. None of these starts, moves or ends a turn. */
export type DetailEvent =
  /** Text that the model wrote to the user, as it is. After a plan, the terminal asks whether to carry it out. */
  | { kind: 'reply'; text: string; isPlan?: boolean }
  /** The whole todo list. */
  | { kind: 'todos'; todos: Todo[] }
  /** One entry of it is added or changed. Null removes it. */
  | { kind: 'todo'; id: string; change: Partial<Todo> | null }
  /** The tokens in the model's context, and how many fit. Either may come alone; a size is never guessed, and 0 is unknown. */
  | { kind: 'context'; used?: number | null; size?: number | null }
  /** The model asked without stopping for the answer. Null once the user has replied. */
  | { kind: 'side-question'; text: string | null }
  /** Null when it has ended. */
  | { kind: 'task'; id: string; task: Task | null }
  /** A wake-up has fired. If it repeats, `period` says how often, where that is known. */
  | { kind: 'woke'; id: string; period: number | null }
  /** The conversation goes on in another session. */
  | { kind: 'moved'; to: string };

/** What a record says about its session rather than its turn. */
export interface Facts {
  cwd: string | null;
  /** The folder that the session was moved to. It replaces `cwd`. */
  newCwd: string | null;
  branch: string | null;
  version: string | null;
  surface: Surface | null;
  /** Set for a subagent; empty where its parent is not named. */
  parent: string | null;
  /** A subagent's name, and the id by which its parent's tasks know it. */
  agentName: string | null;
  taskId: string | null;
  /** The team that it works in, where that is all it says of its parent. */
  team: string | null;
  /** The session whose conversation it copied, and when. */
  forkedFrom: string | null;
  forkedAt: number | null;
  /** False where no prompt can reach the user. */
  asksUser: boolean | null;
  /** When it began by clearing another conversation away. */
  clearedAt: number | null;
  customTitle: string | null;
  generatedTitle: string | null;
  prompt: string | null;
}

/** What records mean, in the same terms for every provider. */
export type TurnEvent =
  | DetailEvent
  /** `automatic` is a turn that the CLI began by itself. A `shell` one is the user's own command, which may never reach the model. */
  | { kind: 'start'; automatic: boolean; shell?: boolean }
  /** A call has begun to run, so it waits for no one. This can be written before the reply that made it. */
  | { kind: 'running'; call: Call }
  /** The model wrote. Its calls outlast only the lines of the same `reply`, where replies have ids. */
  | {
      kind: 'output';
      calls: Call[];
      reply: string | null;
      reopens: boolean;
      /** The agent has begun a reply, to which the model has added nothing. */
      isBlank?: boolean;
    }
  /** The model was given something to answer: a message, or the results of calls. */
  | { kind: 'input'; answers: string[]; reopens: boolean }
  /** A `weak` end counts only for an open turn. An `unconfirmed` one is a failure if the model still owed an answer. */
  | { kind: 'end'; ending: Ending; certainty: 'sure' | 'weak' | 'unconfirmed' }
  /** The model was told to finish early because the limit is near. */
  | { kind: 'wind-up' }
  /** If the CLI exits before the model speaks again, this is why. It says nothing of a turn that was active after `since`. */
  | { kind: 'may-exit'; ending: Ending; since?: number }
  /** The CLI will exit, with no word, once it has spent this much. */
  | { kind: 'budget'; usd: number }
  /** The CLI exited in good order, as it also does when its terminal is closed. */
  | { kind: 'exit'; spentUsd: number }
  | { kind: 'auto-continue'; plan: AutoContinue }
  /** `general` windows are the account's own, not one model's. */
  | { kind: 'usage'; windows: RateWindow[]; general: boolean }
  | { kind: 'facts'; facts: Partial<Facts> };

export const ended = (
  reason: Ending['reason'],
  certainty: 'sure' | 'weak' | 'unconfirmed' = 'sure',
  detail: string | null = null,
  resetsAt: number | null = null,
): TurnEvent => ({ kind: 'end', certainty, ending: { reason, detail, resetsAt } });

export const failed = (errorKind: ErrorKind, detail: string | null, note?: Message): TurnEvent => ({
  kind: 'end',
  certainty: 'sure',
  ending: { reason: 'error', detail, resetsAt: null, errorKind, ...(note && { note }) },
});

export function errorKindOfStatus(httpStatus: number | null): ErrorKind {
  if (httpStatus === 401 || httpStatus === 403) return 'login';
  if (httpStatus === 402) return 'credit';
  return httpStatus === 408 || httpStatus === 429 || (httpStatus ?? 0) >= 500 ? 'passing' : 'other';
}

export const replied = (text: unknown): TurnEvent[] =>
  typeof text === 'string' && text !== '' ? [{ kind: 'reply', text }] : [];

export const usageOf = (windows: RateWindow[], general: boolean): TurnEvent[] =>
  windows.length > 0 ? [{ kind: 'usage', windows, general }] : [];
