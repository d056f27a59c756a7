import { line, withHalfTurn } from '../../../core/outline.ts';
import { lazyProbe, lazyStore } from '../lazy.ts';
import type { Provider } from '../provider.ts';
import { rootBelow } from '../root-variable.ts';

export const gemini: Provider = {
  id: 'gemini',
  name: 'Gemini CLI',
  // A slanted card.
  mark: withHalfTurn(line(-0.36, -0.68, 0.9, -0.68)),
  program: 'gemini',
  commandVariable: 'GEMINI_CLI',
  ...rootBelow('GEMINI_CLI_HOME', '.', '.gemini'),
  openSessions: (source, changed) =>
    lazyStore(async () => new (await import('./store.ts')).GeminiStore(source, changed)),
  openLive: (source, changed) => lazyProbe([], async () => new (await import('./live.ts')).GeminiLive(source, changed)),
  reopen: (id) => ['--resume', id],
  history: async () => (await import('./history.ts')).geminiHistoryFiles,
  demo: async () => (await import('./made-up.ts')).writeMadeUp,
};
