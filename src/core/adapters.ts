import { claudeAdapter } from './claude/adapter.ts';
import { codexAdapter } from './codex/adapter.ts';
import type { Provider } from './snapshot.ts';
import type { Adapter } from './transcript/events.ts';

export const ADAPTERS: Record<Provider, Adapter> = { claude: claudeAdapter, codex: codexAdapter };
