import { basename, dirname, join } from 'node:path';
import { geminiHistory } from '../../../core/providers/gemini/history.ts';
import type { Facts } from '../../../core/state/events.ts';
import { orNull, readText } from '../../../system/files.ts';
import { jsonlHistory } from '../jsonl/history.ts';
import { geminiLayout } from './layout.ts';

/** A subagent's file lies in a folder that is named by its parent's id. */
function parentOf(path: string): string | null {
  const folder = basename(dirname(path));
  return folder === 'chats' ? null : folder;
}

function factsOf(path: string): Partial<Facts> {
  const parent = parentOf(path);
  return { parent, cwd: orNull(() => readText(join(path, parent ? '../../..' : '../..', '.project_root')).trim()) };
}

export const geminiHistoryFiles = jsonlHistory({
  adapter: geminiLayout.adapter,
  reader: geminiHistory,
  treesOf: () => [geminiLayout],
  isSubagent: (path) => parentOf(path) !== null,
  factsOf,
});
