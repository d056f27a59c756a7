import { claudeHistory } from '../../../core/providers/claude/history.ts';
import { jsonlHistory } from '../jsonl/history.ts';
import type { TreeShape } from '../jsonl/layout.ts';
import { claudeLayout, isSubagentFile } from './layout.ts';

const ENDING = '.jsonl';
/** Under the projects lie a project, a session, its `subagents`, and there perhaps a workflow's folders. */
const DEEPEST = 7;

const withSubagents: TreeShape = {
  idOf(name, depth, folder) {
    if (isSubagentFile(name)) return name.slice(0, -ENDING.length);
    return depth === 1 ? claudeLayout.idOf(name, depth, folder) : null;
  },
  enters: (name, depth) =>
    depth === 2 ? name === 'subagents' : depth === 0 || (depth < DEEPEST && !name.includes('.')),
};

export const claudeHistoryFiles = jsonlHistory({
  adapter: claudeLayout.adapter,
  reader: claudeHistory,
  treesOf: () => [{ ...withSubagents, folder: claudeLayout.folder }],
  isSubagent: (_path, id) => isSubagentFile(id + ENDING),
});
