import { namedInTitle } from '../../../core/jump/jump-targets.ts';
import { arc, withHalfTurn } from '../../../core/outline.ts';
import { lazyProbe, lazyStore } from '../lazy.ts';
import type { Provider } from '../provider.ts';
import { rootNamedBy } from '../root-variable.ts';

export const copilot: Provider = {
  id: 'copilot',
  name: 'Copilot CLI',
  // A capsule on its side.
  mark: withHalfTurn(arc(0.33, 0, 0.57, -90, 90)),
  program: 'copilot',
  commandVariable: 'COPILOT_CLI',
  ...rootNamedBy('COPILOT_HOME', '.copilot'),
  openSessions: (source, changed) =>
    lazyStore(async () => new (await import('./store.ts')).CopilotStore(source, changed)),
  openLive: (source) => lazyProbe([source.root], async () => new (await import('./live.ts')).CopilotLive(source)),
  reopen: (id) => [`--resume=${id}`],
  jump: { mayShowAnother: true, titleCheckFor: namedInTitle(/^(.+?)(?:…|\.\.\.)? - GitHub Copilot/) },
  resume: async () => (await import('./resume.ts')).copilotResume,
  history: async () => (await import('./history.ts')).copilotHistoryFiles,
  demo: async () => (await import('./made-up.ts')).writeMadeUp,
};
