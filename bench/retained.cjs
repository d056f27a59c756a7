// Loaded into a process under test. On a signal it collects its garbage, and writes down how many bytes are left.
const { writeFileSync } = require('node:fs');

process.on('SIGUSR2', () => {
  gc();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  writeFileSync(process.env.RETAINED_FILE, String(heapUsed + external));
});

// The control keeps 100 bytes for each snapshot that it prints, to show that the soak would catch as small a leak as that.
if (process.env.LEAK) {
  const kept = [];
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = (...args) => {
    kept.push(new Array(6).fill(0.5));
    return write(...args);
  };
}
