import { copilotHistory } from '../../../core/providers/copilot/history.ts';
import type { History } from '../history.ts';
import { jsonlHistory } from '../jsonl/history.ts';
import { copilotLayout } from './layout.ts';

export const copilotHistoryFiles: History = {
  ...jsonlHistory({ adapter: copilotLayout.adapter, reader: copilotHistory, treesOf: () => [copilotLayout] }),
  titleOf: async ({ source, id }) => new (await import('./live.ts')).CopilotLive(source).labelOf(id).title ?? null,
};
