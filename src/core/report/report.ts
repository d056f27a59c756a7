import type { Message } from '../messages/message.ts';
import type { Problem, ProviderId } from '../snapshot.ts';
import type { Tokens } from './reader.ts';

/** Where they overlap, the first wins. */
export const ACTIVITIES = ['working', 'stopped', 'waiting'] as const;
export type Activity = (typeof ACTIVITIES)[number];

/** Times are epoch milliseconds throughout, and become ISO 8601 only in the command's JSON. */
export interface Stretch {
  kind: Activity;
  from: number;
  to: number;
}

/** In milliseconds. */
export type Figures = Record<Activity, number>;

export interface Mark {
  kind: 'limited' | 'error' | 'resumed';
  at: number;
  resetsAt: number | null;
  /** The agent's own words for the cause, or else ours. */
  detail: string | Message | null;
}

export interface Spending {
  tokens: Tokens;
  /** US dollars at API prices, for the tokens that have one. Null where there are tokens and none has. */
  cost: number | null;
  unpricedTokens: number;
}

export interface Project {
  cwd: string | null;
  repository: string | null;
  worktree: string | null;
}

export interface SessionName extends Project {
  provider: ProviderId;
  id: string;
  /** As in the snapshot. */
  uid: string;
  /** Empty where it has neither a title nor a folder. */
  title: string;
  branch: string | null;
  account: string | null;
}

export interface Lane extends SessionName {
  time: Figures;
  stretches: Stretch[];
  marks: Mark[];
}

export type Outcome = 'limited' | 'error' | 'asking' | 'cut-off' | 'done' | 'interrupted' | 'working';

/** What one session did over a stretch of time, and how it stood at the end. */
export interface Episode extends SessionName {
  worked: number;
  waited: number;
  /** The part of `waited` that it spent on requests which were then answered. */
  waitedForAnswers: number;
  stopped: number;
  marks: Mark[];
  outcome: Outcome;
  /** Its CLI is known to have ended. */
  isGone: boolean;
  at: number;
}

export interface Story {
  /** `away` runs from the user's last prompt until now, `back` until their next one, and `day` has no absence in it. */
  kind: 'away' | 'back' | 'day';
  from: number;
  to: number;
  /** It ends at the present moment. */
  isCurrent: boolean;
  episodes: Episode[];
}

export interface Day extends Spending {
  date: string;
  from: number;
  to: number;
  time: Figures;
  sessionTime: Figures;
  stretches: Stretch[];
}

export interface Report {
  from: number;
  to: number;
  now: number;
  /** Time on the clock: a moment counts once, however many sessions there were. */
  time: Figures;
  /** Each session's own time, added up. */
  sessionTime: Figures;
  tokens: Record<ProviderId, Tokens>;
  total: Spending;
  days: Day[];
  /** Null for a period too long to draw by session. */
  lanes: Lane[] | null;
  /** The user's absence in the last day's night, and their latest where that is another. */
  story: Story;
  laterStory: Story | null;
  /** Each of these has the largest first. */
  projects: (Spending & Project)[];
  models: (Spending & { provider: ProviderId; model: string })[];
  sessions: (Spending & Omit<SessionName, 'title'> & { title: string | null })[];
  problems: Problem[];
}
