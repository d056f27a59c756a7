import { defineConfig } from 'vitest/config';

const setupFiles = ['test/support/isolate.ts'];
const quick = ['test/{core,ui,engine,cli,main}/**/*.test.ts'];
const slow = { setupFiles, testTimeout: 120_000, hookTimeout: 300_000, fileParallelism: false };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: quick,
          setupFiles,
          testTimeout: 30_000,
        },
      },
      {
        test: {
          name: 'darwin',
          include: quick,
          setupFiles: [...setupFiles, 'test/darwin/setup.ts'],
          testTimeout: 60_000,
        },
      },
      { test: { name: 'e2e', include: ['test/e2e/**/*.test.ts'], ...slow } },
      { test: { name: 'live', include: ['test/live/**/*.test.ts'], ...slow } },
      { test: { name: 'system', include: ['test/system/**/*.test.ts'], ...slow } },
      { test: { name: 'package', include: ['test/package/**/*.test.ts'], ...slow, testTimeout: 600_000 } },
    ],
  },
});
