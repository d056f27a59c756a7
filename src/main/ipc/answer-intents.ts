import type { Handlers } from './perform.ts';

export const answerHandlers = {
  answer: async ({ uid, request, answer }, { hub }) =>
    (await import('../../engine/answers/answer-request.ts')).answerRequest(hub.snapshot, uid, request, answer),
  'list-plugins': async (_intent, { hub }) =>
    (await import('../../engine/answers/plugins.ts')).pluginStatuses(hub.snapshot.sources),
  'set-plugin': async ({ source, installed }, { hub }) =>
    (await import('../../engine/answers/plugins.ts')).setPlugin(
      hub.snapshot.sources.find(({ id }) => id === source),
      installed,
    ),
} satisfies Partial<Handlers>;
