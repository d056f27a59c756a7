import type { Resumer } from '../../core/auto-resume/resumer.ts';
import type { Finding } from '../../core/doctor/finding.ts';
import type { Fields } from '../../core/json.ts';
import type { JumpTargets } from '../../core/jump/jump-targets.ts';
import type { Point, Problem, ProviderId, Source } from '../../core/snapshot.ts';
import type { TurnEvent } from '../../core/state/events.ts';
import type { Live } from '../../core/state/evidence.ts';
import type { Label, SessionReading } from '../../core/state/session-reading.ts';
import type { RateWindow } from '../../core/usage.ts';
import type { Answerer } from './answerer.ts';
import type { DemoWriter } from './demo-writer.ts';
import type { History } from './history.ts';

export type Env = Record<string, string | undefined>;

/** All that the rest of the program knows of one agent. */
export interface Provider {
  id: ProviderId;
  name: string;
  mark: Point[];
  /** The CLI's command. */
  program: string;
  /** Its CLI sets this for every command that it runs. */
  commandVariable?: string;
  /** The variable that moves its root. */
  rootVariable: string;
  rootIn(env: Env, home: string): string;
  /** What makes its CLI use that root. */
  envFor(root: string, home: string): Record<string, string>;
  /** Without `changed` nothing is watched. With it, the store calls it whenever `changed()` has news. */
  openSessions(source: Source, changed?: () => void): SessionStore;
  /** The folder of sessions under the root, which several homes may share through a link. */
  sessionFolder?: string;
  /** Without one, liveness is unknown. `changed` asks for a new look. */
  openLive?(source: Source, changed: () => void): LiveProbe;
  /** Older releases of the CLI give no live signal. */
  oldestVersion?: string;
  /** The CLI's arguments that open a closed session again. */
  reopen?(id: string): string[];
  jump?: JumpTargets;
  /** For a CLI that gives its usage figures only to a status line command. Reads what that command is sent. */
  statusLine?(input: Fields): { windows: RateWindow[]; context: { id: string; percent: number } | null };
  // These are loaded when first used.
  answers?: () => Promise<Answerer>;
  resume?: () => Promise<Resumer>;
  history?: () => Promise<History>;
  demo?: () => Promise<DemoWriter>;
}

export interface SessionRef {
  id: string;
  modifiedAt: number;
}

/** A place in a session's history. It can be stored as JSON, and means something only to the store that gave it. */
export type Cursor = string;

/** The sessions of one source, however the agent keeps them. */
export interface SessionStore {
  /**
   * The sessions that changed since the last call, leaving out those first found with no write after `since`.
   * `thorough` also looks where no event would tell. It is set on the first call and at each poll.
   */
  changed(since: number, thorough: boolean): Promise<SessionRef[]>;
  /** The sessions whose id passes, whatever their age. */
  find(isWanted: (id: string) => boolean): Promise<SessionRef[]>;
  /** Gives the very same object for as long as nothing has changed. Null for a session with nothing stored. */
  read(id: string): Promise<SessionReading | null>;
  /** Those of its subagents that are not sessions of this store, and were active after `since`. */
  subagentsOf?(id: string, since: number): Promise<SessionReading[]>;
  /** A glance, far cheaper than `read`, at whether it may have stopped at a usage limit. */
  mayBeLimited?(id: string): boolean;
  /** Frees what `read` keeps for a session. */
  forget(id: string): void;
  /** The end of the session's history. */
  cursorAtEnd(id: string): Promise<Cursor | null>;
  /** `rewound` says that the history no longer holds the cursor's place, and that no events are given. */
  eventsAfter(id: string, cursor: Cursor): Promise<{ events: TurnEvent[]; cursor: Cursor; rewound?: boolean }>;
  /** Files whose size must be checked on a short timer while these sessions are live, as no event would tell. Null where events tell all. */
  unwatchedPaths(liveIds: string[]): string[] | null;
  /** For `explain --redact`: the records of the latest turn, with no prompt, path or output in them. */
  redactedTurn?(reading: SessionReading, isSubagent: boolean): Promise<Fields[]>;
  /** For `doctor`: the types in the newest records that this release does not know. */
  unknownTypes?(): Promise<string[]>;
  problems(): Problem[];
  close(): void;
}

/** A session or a subagent that is being followed. The object stays the same for as long as it is. */
export interface KnownSession {
  readonly id: string;
  readonly reading: SessionReading | null;
}

/** What a probe should look at again. */
export interface LiveChanges {
  /** The files in its `folders` that have changed. Null when any may have. */
  paths: string[] | null;
  /** Check that the processes it knows of still run. */
  recheck: boolean;
}

/** What stored records cannot say about the sessions of one source. */
export interface LiveProbe {
  /** The small folders in which live signals appear. */
  folders: string[];
  /** The files and folders to check by hand where there are no events. */
  paths(): string[];
  /** Returns the ids of the sessions that may be open. */
  refresh(changes: LiveChanges, known: ReadonlyMap<string, KnownSession>): Promise<string[]>;
  /** Asked about the sessions that changed or are open, and at each poll about all. */
  liveOf(sessions: KnownSession[], now: number, known: ReadonlyMap<string, KnownSession>): Promise<Live[]>;
  /** The ids whose signals `refresh` has found changed since this was last asked. With it, only those are asked about. */
  takeChanged?(): string[];
  /** Reads titles that are kept apart from the sessions, as far back as `since`. */
  readLabels?(since: number): void;
  labelOf?(id: string): Label;
  problems?(): Problem[];
  /** For `doctor`: the signals that come from outside `folders`. */
  examine?(): Promise<Finding[]>;
  close?(): void;
}
