import { codexHistory } from '../../../core/providers/codex/history.ts';
import { jsonlHistory } from '../jsonl/history.ts';
import { COMPRESSED } from '../jsonl/history-bytes.ts';
import type { TreeShape } from '../jsonl/layout.ts';
import { codexLayout } from './layout.ts';
import { lockedIdsIn } from './thread-owners.ts';

const rollouts: TreeShape = {
  idOf: (name, depth, folder) =>
    codexLayout.idOf(name.endsWith(COMPRESSED) ? name.slice(0, -COMPRESSED.length) : name, depth, folder),
  enters: codexLayout.enters,
};

export const codexHistoryFiles = jsonlHistory({
  adapter: codexLayout.adapter,
  reader: codexHistory,
  treesOf: () => [codexLayout.folder, 'archived_sessions'].map((folder) => ({ ...rollouts, folder })),
  heldOpen: (root) => lockedIdsIn(root) ?? [],
});
