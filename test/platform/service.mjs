// Installs the daemon as this user's real service, sees it run, and removes it. Only for a machine that is thrown away.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const COMMAND = resolve(import.meta.dirname, '../../dist/cli/agent-island.cjs');

const isLeading = () => spawnSync(process.execPath, [COMMAND, 'doctor', '--json']).stdout.includes('"leader"');

for (const [action, leads] of Object.entries({ install: true, uninstall: false })) {
  execFileSync(process.execPath, [COMMAND, 'daemon', action], { stdio: 'inherit' });
  for (const end = Date.now() + 60_000; isLeading() !== leads; await delay(1000))
    assert(Date.now() < end, `\`daemon ${action}\` had no effect.`);
}
