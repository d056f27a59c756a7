import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { cpuPercent, figure, percentile, row, rssMb, stop } from '../measure.mjs';
import { installEveryAgent, openSessions, startWatch, timeTurns } from '../sessions.mjs';

const NO_EVENTS = { AGENT_ISLAND_EVENTS: 'off' };

async function* idle(home, [program, ...args], seconds) {
  const sessions = openSessions(home.path, 1);
  sessions[0].prompt().finish();
  const [watch, polling] = [await startWatch(home.env), await startWatch({ ...home.env, ...NO_EVENTS })];
  const plain = spawn(program, [...args, '--watch', '--json'], { env: home.env, stdio: 'ignore' });
  // V8 collects what start-up left behind during the first seconds of quiet.
  await delay(20_000);
  const [own, polled, baseline] = await cpuPercent([watch.pid, polling.pid, plain.pid], seconds);
  const against = `plain scan ${figure(baseline, '%')}`;
  yield row(`idle CPU of \`watch\`, ${home.name}`, own, '%', baseline / 4, against);
  yield row(`idle CPU of \`watch\`, events off, ${home.name}`, polled, '%', baseline / 2, against);
  yield row(
    `memory of \`watch\` (RSS), ${home.name}`,
    rssMb(watch.pid),
    'MB',
    home.name.startsWith('20,') ? null : 70,
    `plain scan ${figure(rssMb(plain.pid), 'MB')}`,
  );
  await Promise.all([watch.stop(), polling.stop(), stop(plain)]);
  sessions.remove();
}

async function* latency(label, home, { count = 2, turns = 20, steps = 0, env = {}, limits = [50, 400], prepare }) {
  const sessions = openSessions(home.path, count);
  prepare?.(sessions);
  const watch = await startWatch({ ...home.env, ...env });
  await delay(1000);
  const { working, yourTurn } = await timeTurns(watch, sessions, turns, steps);
  yield row(
    `a write to the new state, p95${label}`,
    percentile(working, 0.95),
    'ms',
    limits[0],
    'plain scan: up to 6 s',
  );
  yield row(
    `a turn's end to "your turn", p95${label}`,
    percentile(yourTurn, 0.95),
    'ms',
    limits[1],
    'plain scan: up to 6 s',
  );
  if (prepare || steps) yield row(`memory of \`watch\` (RSS)${label}`, rssMb(watch.pid), 'MB', null);
  await watch.stop();
  sessions.remove();
}

function growTo500Mb([session]) {
  const filler = { type: 'attachment', attachment: { content: 'x'.repeat(1e6) } };
  session.prompt();
  for (let megabytes = 0; megabytes < 500; megabytes++) session.write(filler);
  session.finish();
}

export default async function* watch({ heavy, wide, reference, seconds }) {
  const uninstalls = [await installEveryAgent(heavy().path), await installEveryAgent(wide().path)];
  yield* latency('', heavy(), {});
  yield* latency(', events off', heavy(), { env: NO_EVENTS, limits: [600, 600] });
  yield* latency(', 50 sessions writing', heavy(), { count: 50, turns: 6, steps: 8 });
  yield* latency(', a 500 MB transcript', heavy(), { count: 1, prepare: growTo500Mb });
  yield* latency(', 20,000 sessions', wide(), {});
  yield* idle(heavy(), reference, seconds);
  yield* idle(wide(), reference, seconds);
  for (const uninstall of uninstalls) uninstall();
}
