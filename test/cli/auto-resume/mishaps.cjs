// Preloaded into the command under test. CLOCK_FILE ends with how far its clock is ahead, KILL_AT_STEP is the write or
// spawn of the scheduler at which it dies, and its disk is full for as long as the file FULL_WHILE exists.
const { ChildProcess } = require('node:child_process');
const fs = require('node:fs');

const { CLOCK_FILE, KILL_AT_STEP, FULL_WHILE } = process.env;
const { readFileSync, existsSync } = fs;

const RealDate = Date;
const now = () => RealDate.now() + Number(readFileSync(CLOCK_FILE, 'utf8').split('\n').at(-2));
globalThis.Date = new Proxy(RealDate, {
  construct: (target, args) => new target(...(args.length > 0 ? args : [now()])),
  get: (target, name) => (name === 'now' ? now : target[name]),
});

let steps = 0;
function step() {
  if (++steps === Number(KILL_AT_STEP)) process.kill(process.pid, 'SIGKILL');
}

function before(owner, name, action) {
  const original = owner[name];
  owner[name] = function (...args) {
    action(...args);
    return original.apply(this, args);
  };
}

const atTriggers = (path) => /triggers\.json|[\\/]attempts/.test(String(path)) && step();
for (const name of ['mkdir', 'open', 'renameSync', 'writeFileSync']) before(fs, name, atTriggers);
for (const name of ['mkdir', 'writeFile', 'rename', 'rm']) before(fs.promises, name, atTriggers);
before(fs, 'renameSync', (path) => {
  if (!path.includes('triggers.json') || !FULL_WHILE || !existsSync(FULL_WHILE)) return;
  throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
});
before(ChildProcess.prototype, 'spawn', ({ args }) => args.includes('--resume') && step());
