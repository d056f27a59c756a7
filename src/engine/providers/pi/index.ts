import { line, withHalfTurn } from '../../../core/outline.ts';
import { lazyProbe, lazyStore } from '../lazy.ts';
import type { Provider } from '../provider.ts';
import { piRoot } from './root.ts';

export const pi: Provider = {
  id: 'pi',
  name: 'pi',
  // An hourglass.
  mark: withHalfTurn(line(-0.8, -0.74, 0.8, -0.74, 0.48, 0)),
  program: 'pi',
  commandVariable: 'PI_CODING_AGENT',
  ...piRoot,
  openSessions: (source, changed) => lazyStore(async () => new (await import('./store.ts')).PiStore(source, changed)),
  openLive: (source, changed) => lazyProbe([], async () => new (await import('./live.ts')).PiLive(source, changed)),
  reopen: (id) => ['--session', id],
  jump: { mayShowAnother: true },
  history: async () => (await import('./history.ts')).piHistoryFiles,
  demo: async () => (await import('./made-up.ts')).writeMadeUp,
};
