import type { ProviderFiles } from '../provider.ts';
import { CodexSignals } from './live.ts';
import { OPEN_ROLLOUT_VERSION } from './thread-owners.ts';

/** A rewind starts a second file for the same thread, with another id after an underscore. */
const ROLLOUT = /^rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?([^_]+)(?:_.*)?\.jsonl$/;

export const codexFiles: ProviderFiles = {
  oldestVersion: OPEN_ROLLOUT_VERSION,
  transcripts: 'sessions',
  depth: 3,
  idOf: (name) => ROLLOUT.exec(name)?.[1] ?? null,
  subagentFiles: () => [],
  signals: (source, wake) => new CodexSignals(source, wake),
};
