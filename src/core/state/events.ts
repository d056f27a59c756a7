import type { AutoContinue, Surface } from '../snapshot.ts';
import type { RateWindow } from '../usage.ts';

export interface Call {
  id: string;
  /** The tool and its subject, such as `Bash: npm publish`; for a question, the question. */
  detail: string;
  /** `question` and `approval` always block on the user. `guarded` does if the session's policy asks. */
  kind: 'tool' | 'guarded' | 'subagent' | 'question' | 'approval';
  /** A shell command's text, by which its process can be known. */
  command?: string;
}

export interface Ending {
  reason: 'done' | 'interrupted' | 'limited' | 'error';
  detail: string | null;
  resetsAt: number | null;
}

/** What a record says about its session rather than its turn. */
export interface Facts {
  cwd: string | null;
  branch: string | null;
  version: string | null;
  surface: Surface | null;
  /** Set for a subagent; empty where its parent is not named. */
  parent: string | null;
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
  /** `automatic` is a turn that the CLI began by itself. */
  | { kind: 'start'; automatic: boolean }
  /** The model wrote. Its calls outlast only the lines of the same `reply`, where replies have ids. */
  | { kind: 'output'; calls: Call[]; reply: string | null; reopens: boolean }
  /** The model was given something to answer: a message, or the results of calls. */
  | { kind: 'input'; answers: string[]; reopens: boolean }
  /** A `weak` end counts only for an open turn. An `unconfirmed` one is a failure if the model still owed an answer. */
  | { kind: 'end'; ending: Ending; certainty: 'sure' | 'weak' | 'unconfirmed' }
  /** The model was told to finish early because the limit is near. */
  | { kind: 'wind-up' }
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

export const usageOf = (windows: RateWindow[], general: boolean): TurnEvent[] =>
  windows.length > 0 ? [{ kind: 'usage', windows, general }] : [];
