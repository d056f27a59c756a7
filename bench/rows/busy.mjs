import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { cpuPercent, figure, row, stop } from '../measure.mjs';
import { BIN, installEveryAgent, openSessions } from '../sessions.mjs';

const HOUR = 3600_000;
/** V8 compiles, and collects what start-up left behind, during the first seconds. */
const WARM_UP = 20_000;

/** Each session makes a call every two seconds, at a moment of its own. Returns a way to stop them. */
function keepCalling(sessions) {
  let calls = 0;
  const timer = setInterval(
    () => sessions[calls++ % sessions.length].commandEnds().run('npm test'),
    2000 / sessions.length,
  );
  return () => clearInterval(timer);
}

const atWork = (home, count) => openSessions(home, count).map((session) => session.prompt().run('npm test'));

const writeOld = (path, text, age) => {
  writeFileSync(path, text);
  utimesSync(path, new Date(Date.now() - age), new Date(Date.now() - age));
};

/** `limit` takes the earlier release's figure. Without that release, the figure that it had when the target was set stands in. */
const LOADS = [
  {
    name: '`daemon`: 20 sessions that each make a call every 2 s, beside 1,000 finished ones',
    command: ['daemon'],
    limit: (earlier = 19) => earlier / 10,
    stage(home) {
      for (const session of openSessions(home, 1000)) session.ago(HOUR).prompt().finish().close().exit?.();
      return keepCalling(atWork(home, 20));
    },
  },
  {
    name: '`daemon`: 200 sessions that each make a call every 2 s',
    command: ['daemon'],
    limit: (earlier = 25) => earlier / 3,
    stage: (home) => keepCalling(atWork(home, 200)),
  },
  {
    name: '`watch`: 200 sessions at work that write nothing',
    command: ['watch', '--json'],
    limit: () => 0.25,
    alsoAs: ['watch', '--format', 'tmux'],
    stage: (home) => void atWork(home, 200),
  },
  {
    name: '`watch`: a parent that writes, with 2,000 subagent files',
    command: ['watch', '--json'],
    limit: (earlier = 9) => earlier / 10,
    alsoAs: ['watch', '--format', 'tmux'],
    stage(home) {
      const [parent] = atWork(home, 1);
      const folder = join(parent.path.replace(/\.jsonl$/, ''), 'subagents');
      mkdirSync(folder, { recursive: true });
      for (let index = 0; index < 2000; index++) writeOld(join(folder, `agent-${index}.jsonl`), '{}\n', 2 * HOUR);
      return keepCalling([parent]);
    },
  },
  {
    name: '`watch`, idle, with 5,000 project folders',
    command: ['watch', '--json'],
    limit: (earlier = 0.9) => earlier / 4,
    stage(home) {
      for (let index = 0; index < 5000; index++) {
        const folder = join(home, '.claude', 'projects', `-home-dev-project-${index}`);
        mkdirSync(folder, { recursive: true });
        writeOld(join(folder, `${crypto.randomUUID()}.jsonl`), '{}\n', 500 * HOUR);
      }
    },
  },
];

export default async function* busy({ scratch, seconds, options }) {
  for (const { name, command, alsoAs, limit, stage } of LOADS) {
    if (options.only && !name.includes(options.only)) continue;
    const home = mkdtempSync(join(scratch, 'busy-'));
    await installEveryAgent(home);
    const stopWriting = stage(home);
    const runs = {
      own: [BIN, ...command],
      other: alsoAs && [BIN, ...alsoAs],
      earlier: options.earlier && [options.earlier, ...command],
    };
    const started = Object.entries(runs).filter(([, args]) => args);
    const children = started.map(([run, args]) => {
      const env = { PATH: process.env.PATH, HOME: home, AGENT_ISLAND_HOME: join(home, run) };
      const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
      child.stdout.resume();
      return child;
    });
    await delay(WARM_UP);
    const shares = await cpuPercent(
      children.map(({ pid }) => pid),
      seconds,
    );
    const { own, other, earlier } = Object.fromEntries(started.map(([run], index) => [run, shares[index]]));
    stopWriting?.();
    if (children.some(({ exitCode }) => exitCode !== null)) throw new Error(`A command ended during: ${name}`);
    await Promise.all(children.map(stop));
    rmSync(home, { recursive: true });
    yield row(name, own, '%', limit(earlier), earlier === undefined ? '' : `earlier release ${figure(earlier, '%')}`);
    if (alsoAs)
      yield row(
        `the same with \`${alsoAs.join(' ')}\``,
        other,
        '%',
        own * 1.1,
        `\`${command.join(' ')}\` ${figure(own, '%')}`,
      );
  }
}
