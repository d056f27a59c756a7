import { setTimeout as delay } from 'node:timers/promises';
import { appEnvironment, desktopObstacle } from '../desktop.mjs';
import { figure, handlesOf, median, pssMb, row, rssMb } from '../measure.mjs';
import { load, openSessions, startWatch, timeTurns } from '../sessions.mjs';

/** A heavy day: 24 hours of ten new sessions with ten turns each. */
const [HOURS, SESSIONS, TURNS] = [24, 10, 10];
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

export default async function* soak({ heavy, scratch }) {
  const home = heavy();
  const watch = await startWatch(home.env);
  const { startApp } = await load('test/e2e/app.ts');
  const app = desktopObstacle() ? null : await startApp({ env: appEnvironment(home, scratch) });
  const subjects = [['`watch`', watch.pid, rssMb], ...(app ? [['the app', app.child.pid, pssMb]] : [])];
  const measure = async () => {
    await delay(30_000);
    return subjects.map(([, pid, memoryOf]) => ({ memory: memoryOf(pid), ...handlesOf(pid) }));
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
  for (const [index, end] of (await playDay()).entries()) {
    const [name] = subjects[index];
    const before = (kind, unit = '') => `the day before: ${figure(warm[index][kind], unit)}`;
    yield row(
      `after a day of turns, memory of ${name}`,
      end.memory,
      'MB',
      warm[index].memory * 1.05,
      before('memory', 'MB'),
    );
    for (const kind of ['descriptors', 'watches']) {
      yield row(`after a day of turns, ${kind} of ${name}`, end[kind], '', warm[index][kind], before(kind));
    }
  }
  if (!app) yield row('the app through a day of turns', desktopObstacle());
  for (const name of app ? WINDOWS : [])
    yield row(`click to the ${name} window, driven by a debugger`, median(times[name]), 'ms', null);
  await Promise.all([watch.stop(), app?.electron.close()]);
}
