import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { appEnvironment, desktopObstacle } from '../desktop.mjs';
import { figure, handlesOf, median, pssMb, row } from '../measure.mjs';
import { load, openSessions, startWatch, timeTurns } from '../sessions.mjs';

/** A heavy day: 24 hours of ten new sessions with ten turns each. */
const [HOURS, SESSIONS, TURNS] = [24, 10, 10];
const MOST_GROWTH = 1.05;
const WINDOWS = ['settings', 'today'];

async function visitWindows(app, times) {
  for (const name of WINDOWS) {
    const popover = await app.openPopover();
    const start = performance.now();
    await popover.getByRole('button', { name }).first().click();
    await (await app.page(name)).getByRole('heading').first().waitFor();
    times[name].push(performance.now() - start);
    await app.inMain(({ BrowserWindow }) => {
      for (const window of BrowserWindow.getAllWindows()) window.close();
    });
  }
}

/** A `watch` whose memory is what it retains. Its RSS also moves with whether V8 has given pages back. */
async function measuredWatch(env, file) {
  const watch = await startWatch({ ...env, RETAINED_FILE: file }, [
    '--expose-gc',
    '--require',
    join(import.meta.dirname, '../retained.cjs'),
  ]);
  async function retainedMb() {
    rmSync(file, { force: true });
    process.kill(watch.pid, 'SIGUSR2');
    while (!existsSync(file) || !readFileSync(file, 'utf8')) await delay(50);
    return Number(readFileSync(file, 'utf8')) / 2 ** 20;
  }
  return { ...watch, retainedMb };
}

export default async function* soak({ heavy, scratch }) {
  const home = heavy();
  const watch = await measuredWatch(home.env, join(scratch, 'retained'));
  const control = await measuredWatch({ ...home.env, LEAK: '1' }, join(scratch, 'leaked'));
  const { startApp } = await load('test/e2e/app.ts');
  const app = desktopObstacle() ? null : await startApp({ env: appEnvironment(home, scratch) });
  const subjects = [
    ['`watch` (retained)', watch.pid, watch.retainedMb],
    ...(app ? [['the app (PSS)', app.child.pid, pssMb]] : []),
  ];
  const measure = async () => {
    await delay(30_000);
    return Promise.all(subjects.map(async ([, pid, memoryOf]) => ({ memory: await memoryOf(pid), ...handlesOf(pid) })));
  };
  const times = Object.fromEntries(WINDOWS.map((name) => [name, []]));
  const playDay = async () => {
    for (let hour = 0; hour < HOURS; hour++) {
      const sessions = openSessions(home.path, SESSIONS);
      await timeTurns(watch, sessions, TURNS, 3);
      if (app) await visitWindows(app, times);
      sessions.remove();
    }
    return measure();
  };
  // On the first day, code is still being compiled and heaps are finding their size.
  const warm = await playDay();
  const controlBefore = await control.retainedMb();
  for (const [index, end] of (await playDay()).entries()) {
    const [name] = subjects[index];
    const before = (kind, unit = '') => `the day before: ${figure(warm[index][kind], unit)}`;
    yield row(
      `after a day of turns, memory of ${name}`,
      end.memory,
      'MB',
      warm[index].memory * MOST_GROWTH,
      before('memory', 'MB'),
    );
    for (const kind of ['descriptors', 'watches']) {
      yield row(`after a day of turns, ${kind} of ${name}`, end[kind], '', warm[index][kind], before(kind));
    }
  }
  const growth = (await control.retainedMb()) / controlBefore;
  const verdict = `${growth > MOST_GROWTH ? 'caught' : '**missed**'}: it grew by ${figure(100 * (growth - 1), '%')}`;
  yield row('a `watch` made to leak 100 bytes for each snapshot', verdict);
  if (!app) yield row('the app through a day of turns', desktopObstacle());
  for (const name of app ? WINDOWS : [])
    yield row(`click to the ${name} window, driven by a debugger`, median(times[name]), 'ms', null);
  await Promise.all([watch.stop(), control.stop(), app?.electron.close()]);
}
