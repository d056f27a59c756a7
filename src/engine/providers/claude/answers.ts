import type { Answerer } from '../answerer.ts';

export const claudeAnswerer: Answerer = {
  openRequests: () => ({ requestOf: async () => null, release() {}, close() {} }),
};
