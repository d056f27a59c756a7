import { rosette } from '../../../core/outline.ts';
import { JsonlStore } from '../jsonl/jsonl-store.ts';
import type { Provider } from '../provider.ts';
import { rootNamedBy } from '../root-variable.ts';
import { codexJump } from './jump-targets.ts';
import { codexLayout } from './layout.ts';
import { CodexLive } from './live.ts';
import { OPEN_ROLLOUT_VERSION } from './thread-owners.ts';

export const codex: Provider = {
  id: 'codex',
  name: 'Codex',
  mark: rosette(6, 0.66, 0.24, 30),
  program: 'codex',
  commandVariable: 'CODEX_THREAD_ID',
  ...rootNamedBy('CODEX_HOME', '.codex'),
  openSessions: (source, changed) => new JsonlStore(codexLayout, source, changed),
  sessionFolder: codexLayout.folder,
  openLive: (source, changed) => new CodexLive(source, changed),
  oldestVersion: OPEN_ROLLOUT_VERSION,
  reopen: (id) => ['resume', id],
  jump: codexJump,
  answers: async () => (await import('./answers.ts')).codexAnswerer,
  resume: async () => (await import('./resume.ts')).codexResume,
  history: async () => (await import('./history.ts')).codexHistoryFiles,
  demo: async () => (await import('./made-up.ts')).writeMadeUp,
};
