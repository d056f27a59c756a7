import { claudeResumer } from '../providers/claude/resumer.ts';
import { codexResumer } from '../providers/codex/resumer.ts';
import type { Provider } from '../snapshot.ts';
import type { Resumer } from './resumer.ts';

export const RESUMERS: Record<Provider, Resumer> = { claude: claudeResumer, codex: codexResumer };
