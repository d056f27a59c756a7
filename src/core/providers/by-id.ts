import { claudeAdapter } from './claude/adapter.ts';
import { claudeHistory } from './claude/history.ts';
import { claudeResumer } from './claude/resumer.ts';
import { codexAdapter } from './codex/adapter.ts';
import { codexHistory } from './codex/history.ts';
import { codexResumer } from './codex/resumer.ts';

// Each use is to be replaced by what the provider's own object hands over, and this file deleted.
export const BOTH = ['claude', 'codex'];
export const byProvider = <T>(valueFor: (id: string) => T): Record<string, T> =>
  Object.fromEntries(BOTH.map((id) => [id, valueFor(id)]));
export const adapterOf = (id: string) => (id === 'codex' ? codexAdapter : claudeAdapter);
export const resumerOf = (id: string) => (id === 'codex' ? codexResumer : claudeResumer);
export const historyReaderOf = (id: string) => (id === 'codex' ? codexHistory : claudeHistory);
export const nameOf = (id: string) => (id === 'codex' ? 'Codex' : 'Claude Code');
export const rootsOf = (id: string) =>
  id === 'codex'
    ? { rootVariable: 'CODEX_HOME', defaultRoot: '.codex' }
    : { rootVariable: 'CLAUDE_CONFIG_DIR', defaultRoot: '.claude' };
