import { claudeAdapter } from './providers/claude/adapter.ts';
import { codexAdapter } from './providers/codex/adapter.ts';
import type { Provider } from './snapshot.ts';
import type { Adapter } from './state/events.ts';

export const ADAPTERS: Record<Provider, Adapter> = { claude: claudeAdapter, codex: codexAdapter };
