import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { APP, appEnvironment, desktopObstacle, startElectron } from '../desktop.mjs';
import { familyOf, figure, median, pssMb, row } from '../measure.mjs';
import { load } from '../sessions.mjs';
import { homeWith } from './app-busy.mjs';

const SESSIONS = 2000;
const CALL_EVERY = 2000;
const CALLS_PER_TURN = 5;
const SETTLE = 15_000;
const MILLISECONDS_PER_TICK = 10;

/** By the process, since each report is made on a thread that is gone by the next look. */
function cpuMs(pid) {
  const ticks = familyOf(pid).flatMap((member) =>
    readFileSync(`/proc/${member}/stat`, 'utf8').split(') ').at(-1).split(' ').slice(11, 13),
  );
  return ticks.reduce((sum, count) => sum + Number(count), 0) * MILLISECONDS_PER_TICK;
}

/** Through the tray's menu, where it is the third entry. */
async function openToday() {
  const { click, movePointer, run, trayIcon } = await load('test/e2e/desktop.ts');
  click(trayIcon(), 3);
  await delay(2000);
  run('xdotool', 'key', '--delay', '200', 'Down', 'Down', 'Down', 'Return');
  run('timeout', '30', 'xdotool', 'search', '--sync', '--onlyvisible', '--name', 'Agent Island Today');
  movePointer({ x: 0, y: 400, width: 0, height: 0 });
}

async function measure(entry, home, scratch, seconds) {
  const app = await startElectron(entry, appEnvironment(home, scratch));
  let calls = 0;
  const working = setInterval(() => {
    home.live.commandEnds();
    if (++calls % CALLS_PER_TURN === 0) home.live.finish().prompt();
    home.live.run(`npm test -- part-${calls}`);
  }, CALL_EVERY);
  try {
    await delay(SETTLE / 3);
    await openToday();
    await delay(SETTLE);
    const [before, memory] = [cpuMs(app.pid), []];
    for (let second = 0; second < seconds; second++) memory.push(await delay(1000).then(() => pssMb(app.pid)));
    return { cpu: (cpuMs(app.pid) - before) / (seconds * 10), memory: median(memory) };
  } finally {
    clearInterval(working);
    await app.stop();
  }
}

export default async function* today({ scratch, seconds, options }) {
  if (desktopObstacle()) return yield row('the Today window', desktopObstacle());
  const home = homeWith(SESSIONS, scratch);
  // Long enough to take in a refresh of the report.
  const own = await measure(APP, home, scratch, 2 * seconds);
  const earlier =
    options.earlier && (await measure(join(options.earlier, '../../main/main.cjs'), home, scratch, 2 * seconds));
  home.live.close();
  const beside = (kind, unit) => (earlier ? `the earlier build ${figure(earlier[kind], unit)}` : '');
  yield row(
    'CPU of the app with Today open on 2,000 sessions, one of them at work',
    own.cpu,
    '%',
    3,
    beside('cpu', '%'),
  );
  yield row('memory of the same (PSS)', own.memory, 'MB', 280, beside('memory', 'MB'));
}
