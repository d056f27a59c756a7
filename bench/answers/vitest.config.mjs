export default {
  test: { include: ['bench/answers/measure.ts'], setupFiles: ['test/support/isolate.ts'], testTimeout: 600_000 },
};
