import type { Problem, Provider, Surface } from '../../core/snapshot.ts';
import type { Live } from '../../core/state/evidence.ts';
import type { Reading } from '../../core/transcript/reading.ts';
import type { Finding } from '../doctor/finding.ts';

/** A provider's folder to follow. */
export interface SourceSpec {
  provider: Provider;
  root: string;
  account: string | null;
  /** Set for another machine's files, whose pids mean nothing here and which raise no events. */
  host: string | null;
}

export const sourceIdOf = ({ provider, root, host }: SourceSpec): string =>
  `${host ? `${host}/` : ''}${provider}:${root}`;

/** A session or a subagent. */
export interface Thread {
  id: string;
  file: { path: string; reading: Reading | null } | null;
}

/** What is known of a session from outside its transcript. */
export interface Label {
  title?: string | null;
  /** Stands in until the transcript has a title of its own. */
  workingTitle?: string | null;
  cwd?: string | null;
  surface?: Surface | null;
  archived?: boolean;
}

/** What a transcript cannot say about the sessions of one folder. */
export interface Signals {
  /** The small folders in which live signals appear. */
  folders: string[];
  /** The files and folders to check by hand where there are no events. */
  paths(): string[];
  /** Returns the ids of the threads that may be open. With `recheck`, trusts nothing it has kept about processes. */
  refresh(recheck: boolean): Promise<string[]>;
  liveOf(threads: Thread[], now: number): Promise<Live[]>;
  /** Reads titles that are kept apart from transcripts, as far back as `since`. */
  readLabels(since: number): void;
  labelOf(id: string): Label;
  problems(): Problem[];
  /** For `doctor`: the signals that come from outside `folders`. */
  examine(): Promise<Finding[]>;
  close(): void;
}

/** Where a provider keeps its files, and how to hear from its live sessions. */
export interface ProviderFiles {
  /** Older releases give no live signal. */
  oldestVersion: string;
  /** The folder of transcripts, and how many folders deep they lie in it. */
  transcripts: string;
  depth: number;
  idOf(fileName: string): string | null;
  /** Subagents that do not lie among the other transcripts. */
  subagentFiles(transcript: string): string[];
  /** `wake` asks for a new look. */
  signals(source: SourceSpec, wake: () => void): Signals;
}
