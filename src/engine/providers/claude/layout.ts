import { join } from 'node:path';
import { claudeAdapter } from '../../../core/providers/claude/adapter.ts';
import type { JsonlLayout } from '../jsonl/layout.ts';

const ENDING = '.jsonl';
const DEEPEST_SUBAGENT = 4;

export const isSubagentFile = (name: string): boolean => name.startsWith('agent-') && name.endsWith(ENDING);

export const claudeLayout: JsonlLayout = {
  adapter: claudeAdapter,
  folder: 'projects',
  idOf: (name, depth) =>
    depth > 0 && name.endsWith(ENDING) && !isSubagentFile(name) ? name.slice(0, -ENDING.length) : null,
  enters: (_name, depth) => depth === 0,
  limitMark: /"(?:error":"rate_limit|usageLimitNote)"/,
  subagents: {
    folderOf: (transcript) => join(transcript.slice(0, -ENDING.length), 'subagents'),
    idOf: (name) => (isSubagentFile(name) ? name : null),
    enters: (name, depth) => depth < DEEPEST_SUBAGENT && !name.endsWith('.json'),
  },
};
