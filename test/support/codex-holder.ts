import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { spawnForTest } from './home.ts';

// Node 24 calls itself MainThread, whatever its file's name.
const HOLDER = `
process.title = 'codex ' + process.argv[1];
for (const file of process.argv.slice(2)) require('fs').openSync(file, 'a');
process.stdin.on('data', () => require('child_process').spawn('cat', ['-'], { argv0: 'npm ci' }));
console.log('ready');`;

/** A process named `codex` that keeps files open, as the one that runs a thread does. Linux only. */
export async function codexHolder(home, files, role = 'terminal') {
  const program = join(mkdtempSync(join(home.path, 'bin-')), 'codex');
  symlinkSync(process.execPath, program);
  for (const file of files) mkdirSync(dirname(file), { recursive: true });
  const child = spawnForTest(program, ['-e', HOLDER, role, ...files]);
  await once(child.stdout, 'data');
  return Object.assign(child, { startCommand: () => child.stdin.write('\n') });
}

export const lockOf = (home, { id }) => join(home.codexRoot, 'thread-writer-locks', `${id}.lock`);

/** Serves the daemon's socket. `answer` gives the text sent back for a request, or nothing. */
export async function codexDaemon(home, answer) {
  const folder = mkdtempSync(join(tmpdir(), 'sock-'));
  const server = createServer();
  const sockets = new WebSocketServer({ server });
  const requests = [];
  sockets.on('connection', (socket) =>
    socket.on('message', (data) => {
      const request = JSON.parse(String(data));
      requests.push(request);
      const text = request.id === undefined ? undefined : answer(request);
      if (text !== undefined) socket.send(text);
    }),
  );
  await once(server.listen(join(folder, 's')), 'listening');
  mkdirSync(join(home.codexRoot, 'app-server-control'), { recursive: true });
  symlinkSync(join(folder, 's'), join(home.codexRoot, 'app-server-control', 'app-server-control.sock'));
  const close = () => {
    for (const socket of sockets.clients) socket.terminate();
    server.close();
    rmSync(folder, { recursive: true, force: true });
  };
  onTestFinished(close);
  const push = () => {
    for (const socket of sockets.clients) socket.send('{"method":"thread/status/changed"}');
  };
  return { requests, push, close };
}
