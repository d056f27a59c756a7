import type { Message } from './messages/message.ts';
import { folderName, plainLine } from './text.ts';

/** Stored data and other machines may name one that this release does not have. */
export type ProviderId = string;

/** In a square from -1 to 1, with y pointing down. */
export type Point = readonly [x: number, y: number];

/** What a view knows of a provider. It offers only what the provider can do. */
export interface ProviderInfo {
  id: ProviderId;
  name: string;
  /** A closed line. Half a turn maps it onto itself, so that a spin can loop there. */
  mark: Point[];
  canAnswer: boolean;
  canResume: boolean;
  /** There is a command that opens a closed session again. */
  canReopen: boolean;
  /** Its usage figures come only through `agent-island statusline`. */
  needsStatusLine: boolean;
}

/** From least to most urgent. */
export const STATES = ['idle', 'working', 'your-turn', 'stalled'] as const;
export type State = (typeof STATES)[number];

/** How loudly each reason is said, until it fades to `idle`. */
export const STATE_OF = {
  thinking: 'working',
  tool: 'working',
  subagents: 'working',
  done: 'your-turn',
  approval: 'your-turn',
  question: 'your-turn',
  interrupted: 'your-turn',
  silent: 'stalled',
  limited: 'stalled',
  error: 'stalled',
  crashed: 'stalled',
  new: 'idle',
  closed: 'idle',
} as const satisfies Record<string, State>;
export type Reason = keyof typeof STATE_OF;

export const SURFACES = ['terminal', 'headless', 'editor', 'desktop'] as const;
export type Surface = (typeof SURFACES)[number];

/** What the CLI itself means to do when its usage limit lifts. */
export const AUTO_CONTINUES = ['armed', 'cancelled', 'needs-enter', 'gave-up'] as const;
export type AutoContinue = (typeof AUTO_CONTINUES)[number];

/** Only a `passing` error, such as an overload or a lost connection, is worth another try. */
export const ERROR_KINDS = ['passing', 'login', 'credit', 'refusal', 'other'] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

export const REQUEST_KINDS = ['command', 'edit', 'plan', 'question', 'other'] as const;

export const REQUEST_OBSTACLES = [
  'needs-plugin',
  'needs-reload',
  'needs-app',
  'unreachable',
  'unknown-kind',
  'secret',
  'wider-grant',
  'must-not-wait',
  'cut',
] as const;

export interface Question {
  text: string;
  options: { label: string; description: string | null }[];
  /** More than one option may be picked. */
  multiple: boolean;
  /** The user may type an answer of their own. */
  takesText: boolean;
}

/** An approval or a question that blocks a turn. */
export interface Request {
  /** Changes whenever the request does. An answer names it. */
  id: string;
  kind: (typeof REQUEST_KINDS)[number];
  /** The command, the diff, the plan or the question. Null if it cannot be known. */
  text: string | null;
  /** The labels that can be picked, for a request with one question. */
  options: string[];
  /** It is whole, and an answer from here can reach the agent. */
  answerable: boolean;
  /** The agent's name for the tool, where it is known. */
  tool?: string;
  /** Where the command would run. */
  cwd?: string;
  /** Why the agent asks. */
  reason?: string;
  questions?: Question[];
  /** The ids of further requests that wait behind this one in the same session. */
  others?: string[];
  /** A refusal can carry a message for the model. */
  takesMessage?: boolean;
  /** After an answer from here, the agent's terminal goes on showing it. */
  staysInTerminal?: boolean;
  /** Why it is not answerable. `needs-plugin` is the one that the user can mend. */
  obstacle?: (typeof REQUEST_OBSTACLES)[number];
}

/** What goes on after a turn has ended, or beside it. */
export interface Background {
  shells: number;
  /** The names of the subagents at work. */
  subagents: string[];
  /** When a scheduled wake-up is due. */
  wakesAt: string | null;
}

/** What auto-resume has to do with a session as it stands. */
export interface TriggerMark {
  /** When a trigger will take up this stop; null if none will. */
  resumesAt: string | null;
  /** A trigger's run began the latest turn. Auto-resume announces how that turn ends. */
  startedTurn: boolean;
}

/** Every time is ISO 8601 in UTC. */
export interface Session {
  provider: ProviderId;
  /** What the provider's own resume command takes. */
  id: string;
  /** Empty while it has neither a title nor a folder. */
  title: string;
  cwd: string | null;
  state: State;
  reason: Reason;
  detail: string | null;
  /** When the reason began. While working, the start of the turn; while silent, the last output. */
  since: string;
  resetsAt: string | null;
  /** Source and id together: the identity to store. */
  uid: string;
  source: string;
  /** The label of its folder, where the user gave one. */
  account: string | null;
  /** Null on this machine. */
  host: string | null;
  branch: string | null;
  /** The identity of the turn or request behind the reason. */
  key: string;
  turnStartedAt: string | null;
  /** Whether a CLI has it open; null when that cannot be known. */
  open: boolean | null;
  /** The process that runs it, on its own machine. For Codex that is usually the shared daemon. */
  pid: number | null;
  surface: Surface;
  archived: boolean;
  autoContinue: AutoContinue | null;
  /** A request, or a result or stop that the user has not seen. Outlasts fading. */
  needsYou: boolean;
  transcript: string | null;
  /** Our own explanation, where the agent gave none. A view adds it to the detail. */
  note: Message | null;
  /** The end of the agent's last reply, as plain text of up to 1,000 characters. */
  lastMessage: string | null;
  request: Request | null;
  /** A question that the agent asked without stopping for the answer. */
  sideQuestion: string | null;
  /** The agent's own todo list. `current` is the step in hand. */
  todos: { done: number; total: number; current: string | null } | null;
  /** How full the model's context is, from 0 to 100. */
  contextPercent: number | null;
  background: Background | null;
  /** The CLI began the latest turn by itself, as when background work ends. */
  automatic: boolean;
  /** The CLI shows a panel or a menu of its own, such as the one at a weekly limit. */
  dialogOpen: boolean;
  /** Set while the reason is `error`. */
  errorKind: ErrorKind | null;
  /** The id of the session that carried this conversation on. */
  movedTo: string | null;
  /** The name of its git repository, and of its worktree where that is not the main one. */
  repository: string | null;
  worktree: string | null;
  trigger: TriggerMark | null;
}

/** The fields of a session about which nothing more is known. */
export const NO_DETAILS = {
  note: null,
  lastMessage: null,
  request: null,
  sideQuestion: null,
  todos: null,
  contextPercent: null,
  background: null,
  automatic: false,
  dialogOpen: false,
  errorKind: null,
  movedTo: null,
  repository: null,
  worktree: null,
  trigger: null,
} satisfies Partial<Session>;

export interface UsageWindow {
  /** `five-hour`, `weekly`, or for any other length its minutes, as in `1440-minute`. */
  window: string;
  minutes: number;
  usedPercent: number;
  resetsAt: string;
  /** When the provider gave this figure. */
  at: string;
  /** How fast it has been spent lately, once there are earlier figures to tell that by. */
  percentPerHour?: number;
}

/** A provider's folder on one machine. */
export interface Source {
  /** `provider:root` on this machine; `host/provider:root` elsewhere. */
  id: string;
  provider: ProviderId;
  root: string;
  account: string | null;
  /** Set for another machine, whose pids mean nothing here and whose files raise no events. */
  host: string | null;
  /** The roots that share one folder of sessions through a link, its own among them. */
  sharedBy?: string[];
}

export interface SourceStatus extends Source {
  found: boolean;
  usage: UsageWindow[];
}

/** Something that cannot be read or reached. */
export interface Problem {
  /** A path, a host's name, or the feature that is affected. */
  subject: string | Message;
  message: Message;
}

/** The connection to another machine. */
export interface Link {
  /** What its sessions have as their `host`. */
  host: string;
  kind: 'ssh' | 'wsl';
  state: 'connecting' | 'connected' | 'disconnected';
  /** Why it is disconnected, or what it cannot tell. */
  message: Message | null;
  /** While disconnected, what was under way or waiting there. Their state is unknown, so they are not `sessions`. */
  lastSeen: Pick<Session, 'uid' | 'provider' | 'title' | 'cwd'>[];
}

export interface Snapshot {
  providers: Record<ProviderId, State>;
  sessions: Session[];
  sources: SourceStatus[];
  problems: Problem[];
  links: Link[];
}

export type SnapshotPart = Omit<Snapshot, 'providers' | 'links'> & { links?: Link[] };

export const sessionUid = (source: string, id: string): string => `${source}#${id}`;

export const urgency = (state: State): number => STATES.indexOf(state);

export const mostUrgent = (states: State[]): State =>
  states.reduce((worst, state) => (urgency(state) > urgency(worst) ? state : worst), 'idle');

/** A request blocks the turn until the user answers. */
export const isRequest = (reason: Reason): boolean => reason === 'approval' || reason === 'question';

export const sourceAt = (
  provider: ProviderId,
  root: string,
  account: string | null = null,
  host: string | null = null,
): Source => ({
  id: `${host ? `${host}/` : ''}${provider}:${root}`,
  provider,
  root,
  account,
  host,
});

export const projectOf = (session: Pick<Session, 'cwd'>): string => plainLine(folderName(session.cwd ?? ''));

/** The providers that a snapshot has a source for. */
export const providersIn = ({ providers }: Pick<Snapshot, 'providers'>): ProviderId[] => Object.keys(providers);
