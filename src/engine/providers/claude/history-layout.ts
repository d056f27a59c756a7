import type { HistoryLayout } from '../../report/layout.ts';

export const claudeLayout: HistoryLayout = {
  archives: [],
  isSubagent: (name) => name.startsWith('agent-') && name.endsWith('.jsonl'),
  heldOpen: () => [],
};
