import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startSshd } from '../../test/system/support/servers.mjs';
import { percentile, row, rssMb } from '../measure.mjs';
import { openSessions, startWatch, timeTurns } from '../sessions.mjs';

const HOSTS = ['one', 'two', 'three', 'four', 'five'];
const LABEL = '5 hosts with 10 sessions each';

export default async function* hosts({ scratch }) {
  const folder = mkdtempSync(join(scratch, 'hosts-'));
  const homes = Object.fromEntries(HOSTS.map((name) => [name, join(folder, name)]));
  const sshd = await startSshd(join(folder, 'ssh'), homes).catch((error) => error);
  if (sshd instanceof Error)
    return yield row(`a write to the new state, p95, ${LABEL}`, `not run: ${sshd.message}`, 'ms', 50);
  try {
    const data = join(folder, 'data');
    mkdirSync(data);
    writeFileSync(join(data, 'config.json'), JSON.stringify({ hosts: HOSTS.map((name) => ({ name })) }));
    const sessions = Object.values(homes).flatMap((home) => openSessions(home, 10));
    for (const session of sessions) session.prompt().finish();
    const watch = await startWatch({ PATH: `${sshd.bin}:${process.env.PATH}`, HOME: folder, AGENT_ISLAND_HOME: data });
    // The first turn waits for the links.
    await timeTurns(watch, sessions, 1);
    const { working, yourTurn } = await timeTurns(watch, sessions, 8, 8);
    yield row(`a write to the new state, p95, ${LABEL}`, percentile(working, 0.95), 'ms', 50);
    yield row(`a turn's end to "your turn", p95, ${LABEL}`, percentile(yourTurn, 0.95), 'ms', 400);
    yield row(`memory of \`watch\` (RSS), ${LABEL}`, rssMb(watch.pid), 'MB', null);
    await watch.stop();
    for (const session of sessions) session.close();
  } finally {
    await sshd.kill();
  }
}
