import type { Fields } from '../json.ts';
import type { Session } from '../snapshot.ts';
import type { Obstacle } from './obstacles.ts';

/** How a session was last set to run, by its own transcript. */
export interface Standing {
  /** The permission or sandbox mode, in the CLI's own word. */
  mode: string;
  /** It runs without approvals. */
  unchecked: boolean;
  /** An edit would need an approval. */
  blocksEdits: boolean;
  /** Its CLI refuses a second writer, and can queue a message. */
  hasQueue: boolean;
  /** It was working toward a goal. */
  hasGoal: boolean;
}

export interface Invocation {
  args: string[];
  stdin: string | null;
}

export type Route =
  /** A process of ours runs the turn. `ifOpen` follows only if that process refuses, having sent nothing. */
  | ({ kind: 'command'; ifOpen?: Invocation } & Invocation)
  /** The command stores the message, and the open session runs the turn. */
  | ({ kind: 'queue' } & Invocation)
  | { kind: 'keys' };

export interface Request {
  session: Session;
  standing: Standing;
  message: string;
  skipApprovals: boolean;
  /** False where an argument would pass through a command interpreter. */
  argumentsAreSafe: boolean;
}

/** What a resume command printed. */
export interface Report {
  /** The names of the tools that were refused. */
  denied: string[];
  error: string | null;
  refusedAsOpen: boolean;
}

export interface PromptBox {
  draft: string;
  /** The screen says that approvals are off, which the transcript may not know yet. */
  unchecked: boolean;
}

/** How one provider's sessions are resumed. */
export interface Resumer {
  program: string;
  /** Said in the confirmation, beyond what holds for every provider. */
  uncheckedNote: string | null;
  reopen(sessionId: string): string[];
  standing(linesNewestFirst: AsyncIterable<string>): Promise<Standing>;
  route(request: Request): Route | Obstacle;
  /** Whether a record says that the session's goal was reached. */
  endsGoal?(record: Fields): boolean;
  report(stdout: string, stderr: string, sessionId: string): Report;
  /** Null unless the screen shows an input box that is ready for a message. */
  promptOn?(screen: string): PromptBox | null;
}
