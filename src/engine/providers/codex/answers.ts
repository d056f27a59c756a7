import type { Answerer } from '../answerer.ts';

export const codexAnswerer: Answerer = {
  openRequests: () => ({ requestOf: async () => null, release() {}, close() {} }),
};
