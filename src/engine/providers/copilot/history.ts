import { dirname, join } from 'node:path';
import { asLine } from '../../../core/json.ts';
import { copilotHistory } from '../../../core/providers/copilot/history.ts';
import { readText } from '../../../system/files.ts';
import type { History } from '../history.ts';
import { jsonlHistory } from '../jsonl/history.ts';
import { copilotLayout } from './layout.ts';

export const copilotHistoryFiles: History = {
  ...jsonlHistory({ adapter: copilotLayout.adapter, reader: copilotHistory, treesOf: () => [copilotLayout] }),
  async titleOf({ path }) {
    const { parseWorkspace } = await import('./workspace.ts');
    return asLine(parseWorkspace(readText(join(dirname(path), 'workspace.yaml'))).name);
  },
};
