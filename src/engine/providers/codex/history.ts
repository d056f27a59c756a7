import { codexHistory } from '../../../core/providers/codex/history.ts';
import { jsonlHistory } from '../jsonl/history.ts';
import { COMPRESSED } from '../jsonl/history-bytes.ts';
import { codexLayout } from './layout.ts';
import { lockedIdsIn } from './thread-owners.ts';

export const codexHistoryFiles = jsonlHistory({
  adapter: codexLayout.adapter,
  reader: codexHistory,
  folders: [codexLayout.folder, 'archived_sessions'],
  idOf: (name, depth, folder) =>
    codexLayout.idOf(name.endsWith(COMPRESSED) ? name.slice(0, -COMPRESSED.length) : name, depth, folder),
  enters: codexLayout.enters,
  heldOpen: (root) => lockedIdsIn(root) ?? [],
});
