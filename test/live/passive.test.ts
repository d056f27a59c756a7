import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DaemonClient } from '../../src/engine/providers/codex/daemon.ts';
import { ANSWER, eventually, openRig, type Rig } from './rig/rig.ts';

/** Takes a new Codex session through an approval, and returns how it named itself to the server and on disk. */
async function identityOfSession(rig: Rig, whileAsking = async () => {}) {
  const before = rig.model.requests.length;
  const terminal = await rig.open('codex');
  rig.model.script('Tidy up', { ask: 'true' });
  await terminal.submit('Tidy up');
  await terminal.seeApproval();
  await whileAsking();
  await terminal.approve();
  await terminal.see(ANSWER);

  const folder = join(rig.home, '.codex', 'sessions');
  const newest = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.jsonl'))
    .sort()
    .at(-1);
  const [meta] = readFileSync(join(folder, String(newest)), 'utf8').split('\n', 1);
  return {
    saved: JSON.parse(meta).payload.originator,
    sent: rig.model.requests.slice(before).map(({ headers }) => [headers.originator, headers['user-agent']]),
  };
}

async function rigWithDaemon() {
  const rig = await openRig();
  expect((await rig.run('codex', 'app-server', 'daemon', 'start')).exitCode).toBe(0);
  return rig;
}

test("talking to Codex's daemon changes neither the originator nor the user agent of a session", async () => {
  const alone = await identityOfSession(await rigWithDaemon());
  expect(alone.saved).toBe('codex-tui');
  expect(alone.sent).toHaveLength(2);

  const rig = await rigWithDaemon();
  // The first client is the one that names the daemon, and a later one can still change its user agent.
  const client = new DaemonClient(join(rig.home, '.codex'));
  expect(await client.request('thread/loaded/list', {})).toMatchObject({ data: [] });
  client.close();
  const snapshots = await rig.watch();
  const seeApproval = async () => {
    await eventually(() => expect(snapshots.at(-1)?.sessions[0]?.reason).toBe('approval'));
  };
  expect(await identityOfSession(rig, seeApproval)).toEqual(alone);
  expect(await identityOfSession(rig, seeApproval)).toEqual(alone);
});
