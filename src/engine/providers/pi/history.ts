import { piAdapter } from '../../../core/providers/pi/adapter.ts';
import { lineIdOf, piHistory } from '../../../core/providers/pi/history.ts';
import { jsonlHistory } from '../jsonl/history.ts';
import { piLayoutOf } from './layout.ts';

export const piHistoryFiles = jsonlHistory({
  adapter: { ...piAdapter, idOf: lineIdOf },
  reader: piHistory,
  treesOf: (source) => [piLayoutOf(source)],
});
