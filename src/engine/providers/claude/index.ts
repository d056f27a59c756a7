import { rosette } from '../../../core/outline.ts';
import { statusLineContext } from '../../../core/providers/claude/context.ts';
import { claudeJump } from '../../../core/providers/claude/jump-targets.ts';
import { REGISTRY_VERSION } from '../../../core/providers/claude/registry.ts';
import { statusLineWindows } from '../../../core/providers/claude/usage.ts';
import { JsonlStore } from '../jsonl/jsonl-store.ts';
import type { Provider } from '../provider.ts';
import { rootNamedBy } from '../root-variable.ts';
import { desktopIdOf } from './desktop-store.ts';
import { claudeLayout } from './layout.ts';
import { ClaudeLive } from './live.ts';

export const claude: Provider = {
  id: 'claude',
  name: 'Claude Code',
  mark: rosette(4, 0.47, 0.43, 95.6),
  program: 'claude',
  commandVariable: 'CLAUDECODE',
  ...rootNamedBy('CLAUDE_CONFIG_DIR', '.claude'),
  openSessions: (source, changed) => new JsonlStore(claudeLayout, source, changed),
  sessionFolder: claudeLayout.folder,
  openLive: (source) => new ClaudeLive(source),
  oldestVersion: REGISTRY_VERSION,
  reopen: (id) => ['--resume', id],
  jump: claudeJump(desktopIdOf),
  statusLine: (input) => ({ windows: statusLineWindows(input), context: statusLineContext(input) }),
  answers: async () => (await import('./answers.ts')).claudeAnswerer,
  resume: async () => (await import('./resume.ts')).claudeResume,
  history: async () => (await import('./history.ts')).claudeHistoryFiles,
  demo: async () => (await import('./made-up.ts')).writeMadeUp,
};
