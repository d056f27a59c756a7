import { defineConfig } from 'vite';

export default defineConfig({
  ssr: { noExternal: true },
  build: {
    ssr: 'test/platform/scenarios.ts',
    target: 'node20',
    outDir: 'release/scenarios',
    rolldownOptions: { output: { entryFileNames: '[name].mjs' } },
  },
});
