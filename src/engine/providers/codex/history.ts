import { codexHistory } from '../../../core/providers/codex/history.ts';
import type { History } from '../history.ts';
import { codexLayout } from './layout.ts';
import { lockedIdsIn } from './thread-owners.ts';

export const codexHistoryFiles: History = {
  layout: codexLayout,
  reader: codexHistory,
  archives: ['archived_sessions'],
  isSubagent: () => false,
  heldOpen: (root) => lockedIdsIn(root) ?? [],
};
