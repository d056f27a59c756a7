import { claudeResumer } from '../claude/resumer.ts';
import { codexResumer } from '../codex/resumer.ts';
import type { Provider } from '../snapshot.ts';
import type { Resumer } from './resumer.ts';

export const RESUMERS: Record<Provider, Resumer> = { claude: claudeResumer, codex: codexResumer };
