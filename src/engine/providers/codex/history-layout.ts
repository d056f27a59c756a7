import { basename, join } from 'node:path';
import { namesIn } from '../../../system/files.ts';
import type { HistoryLayout } from '../../report/layout.ts';

export const codexLayout: HistoryLayout = {
  archives: ['archived_sessions'],
  isSubagent: () => false,
  heldOpen: (root) => (namesIn(join(root, 'thread-writer-locks')) ?? []).map((name) => basename(name, '.lock')),
};
