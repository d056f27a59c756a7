export const PROVIDERS = ['claude', 'codex'] as const;
export type Provider = (typeof PROVIDERS)[number];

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

/** Every time is ISO 8601 in UTC. */
export interface Session {
  provider: Provider;
  /** What the provider's own resume command takes. */
  id: string;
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
  /** The identity of the turn or prompt behind the reason. */
  key: string;
  turnStartedAt: string | null;
  /** Whether a CLI has it open; null when that cannot be known. */
  open: boolean | null;
  /** The process that runs it, on its own machine. For Codex that is usually the shared daemon. */
  pid: number | null;
  surface: Surface;
  archived: boolean;
  autoContinue: AutoContinue | null;
  /** A prompt, or a result or stop that the user has not seen. Outlasts fading. */
  needsYou: boolean;
  transcript: string | null;
}

export interface UsageWindow {
  window: 'five-hour' | 'weekly';
  usedPercent: number;
  resetsAt: string;
  /** When the provider gave this figure. */
  at: string;
}

/** A provider's folder on one machine. */
export interface Source {
  /** `provider:root` on this machine; `host/provider:root` elsewhere. */
  id: string;
  provider: Provider;
  root: string;
  account: string | null;
  host: string | null;
  found: boolean;
  usage: UsageWindow[];
}

/** Something that cannot be read or reached, in words for the user. */
export interface Problem {
  subject: string;
  message: string;
}

/** The connection to another machine. */
export interface Link {
  /** What its sessions have as their `host`. */
  host: string;
  kind: 'ssh' | 'wsl';
  state: 'connecting' | 'connected' | 'disconnected';
  /** Why it is disconnected, or what it cannot tell. */
  message: string | null;
  /** While disconnected, what was under way or waiting there. Their state is unknown, so they are not `sessions`. */
  lastSeen: Pick<Session, 'uid' | 'provider' | 'title' | 'cwd'>[];
}

export interface Snapshot {
  providers: Record<Provider, State>;
  sessions: Session[];
  sources: Source[];
  problems: Problem[];
  links: Link[];
}

export type SnapshotPart = Omit<Snapshot, 'providers' | 'links'> & { links?: Link[] };

export const sessionUid = (source: string, id: string): string => `${source}#${id}`;

const urgency = (state: State): number => STATES.indexOf(state);

export const mostUrgent = (states: State[]): State =>
  states.reduce((worst, state) => (urgency(state) > urgency(worst) ? state : worst), 'idle');

/** A prompt blocks the turn until the user answers. */
export const isPrompt = (reason: Reason): boolean => reason === 'approval' || reason === 'question';

export const byProvider = <T>(valueFor: (provider: Provider) => T): Record<Provider, T> =>
  Object.fromEntries(PROVIDERS.map((provider) => [provider, valueFor(provider)])) as Record<Provider, T>;

const byUrgency = (a: Session, b: Session): number =>
  urgency(b.state) - urgency(a.state) ||
  Number(isPrompt(b.reason)) - Number(isPrompt(a.reason)) ||
  Number(b.needsYou) - Number(a.needsYou) ||
  Date.parse(b.since) - Date.parse(a.since) ||
  (a.uid < b.uid ? -1 : 1);

export function combine(parts: SnapshotPart[]): Snapshot {
  const sessions = parts.flatMap((part) => part.sessions).sort(byUrgency);
  return {
    providers: byProvider((provider) =>
      mostUrgent(sessions.filter((session) => session.provider === provider).map((session) => session.state)),
    ),
    sessions,
    sources: parts.flatMap((part) => part.sources),
    problems: parts.flatMap((part) => part.problems),
    links: parts.flatMap((part) => part.links ?? []),
  };
}
