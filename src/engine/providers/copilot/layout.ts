import { basename } from 'node:path';
import { copilotAdapter } from '../../../core/providers/copilot/adapter.ts';
import type { JsonlLayout } from '../jsonl/layout.ts';

/** A folder for each session, named by its id. */
export const copilotLayout: JsonlLayout = {
  adapter: copilotAdapter,
  folder: 'session-state',
  limitMark: /"errorType":"rate_limit"/,
  idOf: (name, depth, folder) => (depth === 1 && name === 'events.jsonl' ? basename(folder) : null),
  enters: (name, depth) => depth === 0 && !name.startsWith('.'),
};
