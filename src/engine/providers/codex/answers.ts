import type { Answerer } from '../answerer.ts';

export const codexAnswerer: Answerer = {
  commandVariables: ['CODEX_THREAD_ID'],
  openRequests: () => ({ requestOf: async () => null, release() {}, close() {} }),
};
