import { claudeHistory } from '../../../core/providers/claude/history.ts';
import type { History } from '../history.ts';
import { claudeLayout, isSubagentFile } from './layout.ts';

export const claudeHistoryFiles: History = {
  layout: claudeLayout,
  reader: claudeHistory,
  archives: [],
  isSubagent: isSubagentFile,
  heldOpen: () => [],
};
