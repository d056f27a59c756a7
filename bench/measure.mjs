import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => percentile(values, 0.5);

function proc(path, read = (file) => readFileSync(file, 'utf8')) {
  try {
    return read(`/proc/${path}`);
  } catch {
    return ''; // the process or thread has just ended
  }
}

const threadsOf = (pid) => [...proc(`${pid}/task`, readdirSync)].map((thread) => `${pid}/task/${thread}`);
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A process and all below it. */
export const familyOf = (pid) => [
  pid,
  ...threadsOf(pid).flatMap((thread) =>
    proc(`${thread}/children`).split(' ').filter(Boolean).map(Number).flatMap(familyOf),
  ),
];

const cpuMs = (pid) =>
  sum(
    familyOf(pid)
      .flatMap(threadsOf)
      .map((thread) => Number(proc(`${thread}/schedstat`).split(' ')[0]) / 1e6),
  );

/** Each family's share of one core, in percent, over the same stretch of time. */
export async function cpuPercent(pids, seconds) {
  const before = pids.map(cpuMs);
  await delay(seconds * 1000);
  return pids.map((pid, index) => (cpuMs(pid) - before[index]) / (seconds * 10));
}

const kilobytes = (text, field) => Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(text)?.[1] ?? 0);
export const rssMb = (pid) => kilobytes(proc(`${pid}/status`), 'VmRSS') / 1024;
export const pssMb = (pid) =>
  sum(familyOf(pid).map((member) => kilobytes(proc(`${member}/smaps_rollup`), 'Pss'))) / 1024;

export function handlesOf(pid) {
  const descriptors = [...proc(`${pid}/fd`, readdirSync)];
  const watches = sum(
    descriptors.map((descriptor) => proc(`${pid}/fdinfo/${descriptor}`).match(/^inotify/gm)?.length ?? 0),
  );
  return { descriptors: descriptors.length, watches };
}

/** The median time of each whole command. They take turns, so that noise falls on all alike. */
export async function timeCommands(commands, env, rounds) {
  const times = commands.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, [program, ...args]] of commands.entries()) {
      const start = performance.now();
      const [code] = await once(spawn(program, args, { env, stdio: ['ignore', 'ignore', 'inherit'] }), 'exit');
      if (code !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${code}`);
      if (round > 0) times[index].push(performance.now() - start);
    }
  }
  return times.map(median);
}

export async function stop(child) {
  if (child.exitCode !== null || child.signalCode) return;
  child.kill();
  await once(child, 'exit');
}

/** One line of the table. `limit` is the most that `value` may be. */
export const row = (name, value, unit, limit, baseline = '') => ({ name, value, unit, limit, baseline });

export const figure = (value, unit) => `${Number(value.toPrecision(3))}${unit === '%' ? '' : ' '}${unit}`.trim();
