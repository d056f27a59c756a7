import { namedInTitle } from '../../../core/jump/jump-targets.ts';
import { arc, withHalfTurn } from '../../../core/outline.ts';
import { lazyProbe, lazyStore } from '../lazy.ts';
import type { Provider } from '../provider.ts';
import { opencodeRoot } from './root.ts';

export const opencode: Provider = {
  id: 'opencode',
  name: 'OpenCode',
  // A square.
  mark: withHalfTurn([...arc(0.6, -0.6, 0.12, -90, 0), ...arc(0.6, 0.6, 0.12, 0, 90)]),
  program: 'opencode',
  commandVariable: 'OPENCODE',
  ...opencodeRoot,
  openSessions: (source, changed) =>
    lazyStore(async () => new (await import('./store.ts')).OpenCodeStore(source, changed)),
  openLive: (source) => lazyProbe([], async () => new (await import('./live.ts')).OpenCodeLive(source)),
  reopen: (id) => ['-s', id],
  jump: { mayShowAnother: true, titleCheckFor: namedInTitle(/^OC \| (.+?)(?:\.\.\.)?(?: \(\w+\))?$/) },
  resume: async () => (await import('./resume.ts')).opencodeResume,
  history: async () => (await import('./history.ts')).opencodeHistory,
  demo: async () => (await import('./made-up.ts')).writeMadeUp,
};
