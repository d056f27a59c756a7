import { codexAdapter } from '../../../core/providers/codex/adapter.ts';
import type { JsonlLayout } from '../jsonl/layout.ts';

/** A rewind starts a second file for the same thread, with another id after an underscore. */
const ROLLOUT = /^rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?([^_]+)(?:_.*)?\.jsonl$/;

export const codexLayout: JsonlLayout = {
  adapter: codexAdapter,
  folder: 'sessions',
  idOf: (name) => ROLLOUT.exec(name)?.[1] ?? null,
  limitMark: /usage_limit_exceeded|"used_percent":100/,
  // A folder each for the year, the month and the day.
  enters: (_name, depth) => depth < 3,
};
