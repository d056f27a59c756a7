// The first process of a rig's network namespace. It hands the test a socket that listens inside, and ends every
// other member when the test lets go or dies, which catches daemons that have left their process group.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { membersOf } from './members.mjs';

const scratch = process.argv[2];
if (Object.keys(networkInterfaces()).length > 0) throw new Error('Not in a new network namespace');
execFileSync('ip', ['link', 'set', 'lo', 'up']);

const server = createServer().listen(0, '127.0.0.1', () => process.send('ready', server, () => server.close()));

process.on('disconnect', async () => {
  for (let left = membersOf(process.pid); left.length > 0; left = membersOf(process.pid)) {
    for (const member of left) member.kill();
    await delay(20);
  }
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
