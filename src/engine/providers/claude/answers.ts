import type { Answerer } from '../answerer.ts';

export const claudeAnswerer: Answerer = {
  commandVariables: ['CLAUDECODE'],
  openRequests: () => ({ requestOf: async () => null, release() {}, close() {} }),
};
