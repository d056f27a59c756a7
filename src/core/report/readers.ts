import { claudeHistory } from '../providers/claude/history.ts';
import { codexHistory } from '../providers/codex/history.ts';
import type { Provider } from '../snapshot.ts';
import type { HistoryReader } from './reader.ts';

export const HISTORY_READERS: Record<Provider, HistoryReader> = { claude: claudeHistory, codex: codexHistory };
