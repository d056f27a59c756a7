// The obvious monitor, as a baseline: every 6 s, look at each transcript, and read the end of the recent ones.
const { closeSync, existsSync, openSync, readdirSync, readSync, statSync } = require('node:fs');
const { homedir } = require('node:os');
const { join } = require('node:path');

const TAIL = 128 * 1024;
const RECENT = 30 * 60_000;

function look(folder, sessions) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) look(path, sessions);
    const stats = path.endsWith('.jsonl') && statSync(path);
    if (!stats || Date.now() - stats.mtimeMs > RECENT) continue;
    const [descriptor, tail] = [openSync(path), Buffer.alloc(Math.min(TAIL, stats.size))];
    readSync(descriptor, tail, 0, tail.length, stats.size - tail.length);
    closeSync(descriptor);
    const last = tail.toString().trimEnd().split('\n').at(-1);
    sessions.push({ path, state: /"end_turn"|"task_complete"/.test(last) ? 'your-turn' : 'working' });
  }
}

function scan() {
  const sessions = [];
  for (const root of [join(homedir(), '.claude', 'projects'), join(homedir(), '.codex', 'sessions')]) {
    if (existsSync(root)) look(root, sessions);
  }
  console.log(JSON.stringify({ sessions }));
}

scan();
if (process.argv.includes('--watch')) setInterval(scan, 6000);
