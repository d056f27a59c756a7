import { setTimeout as delay } from 'node:timers/promises';
import { APP, appEnvironment, desktopObstacle, EMPTY_APP, startElectron } from '../desktop.mjs';
import { cpuPercent, figure, median, percentile, pssMb, row } from '../measure.mjs';
import { load, openSessions } from '../sessions.mjs';

const LAUNCHES = 11;
/** The app keeps a hidden popover for 20 s. */
const UNTIL_FREED = 25_000;

async function* launch(home, scratch, hasTarget) {
  const sessions = openSessions(home.path, 1);
  sessions[0].ago(60_000).prompt();
  const env = appEnvironment(home, scratch);
  const times = new Map([APP, EMPTY_APP].map((entry) => [entry, []]));
  for (let round = 0; round <= LAUNCHES; round++) {
    for (const [entry, taken] of times) {
      const app = await startElectron(entry, env);
      if (entry === APP && !app.firstIcon.includes('claude=working'))
        throw new Error(`A wrong first icon: ${app.firstIcon}`);
      if (round > 0) taken.push(app.launchTime);
      await delay(300);
      await app.stop();
    }
  }
  sessions.remove();
  const [own, empty] = [...times.values()].map(median);
  yield row(
    `launch to the right icon, ${home.name}`,
    own,
    'ms',
    hasTarget ? 1.5 * empty : null,
    `empty Electron ${figure(empty, 'ms')}`,
  );
}

/** One after the other, because two copies of Electron would share their pages and flatter both. */
async function atRest(entry, env, seconds) {
  const app = await startElectron(entry, env);
  await delay(20_000);
  const [cpu] = await cpuPercent([app.pid], seconds);
  return { app, cpu, memory: pssMb(app.pid) };
}

async function* popover(app, baseline) {
  const { click, trayIcon } = await load('test/e2e/desktop.ts');
  const openAndClose = async () => {
    const moments = Promise.all([app.next('popover-requested'), app.next('popover-painted')]);
    click(trayIcon());
    const [requested, painted] = await moments;
    await delay(600);
    click(trayIcon());
    await delay(600);
    return painted.time - requested.time;
  };
  const [cold, warm] = [[], []];
  for (let round = 0; round < 3; round++) {
    cold.push(await openAndClose());
    for (let again = 0; again < 4; again++) warm.push(await openAndClose());
    await delay(UNTIL_FREED);
  }
  yield row('click to painted popover, warm', median(warm), 'ms', 50);
  yield row('click to painted popover, cold, the worst of three', Math.max(...cold), 'ms', 250);
  yield row('memory of the app (PSS) once the popover is freed', pssMb(app.pid), 'MB', 210, baseline);
}

async function alertTimes(app, session) {
  const times = [];
  for (let turn = 0; turn < 20; turn++) {
    session.ago(10_000).prompt().ago(0);
    await delay(1200);
    const [start, shown] = [Date.now(), app.next('alert-shown')];
    session.finish();
    times.push((await shown).time - start);
  }
  return times;
}

export default async function* app({ heavy, wide, scratch, seconds }) {
  if (desktopObstacle()) return yield row('the app', desktopObstacle());
  const home = heavy();
  yield* launch(home, scratch, true);
  yield* launch(wide(), scratch, false);

  const sessions = openSessions(home.path, 1);
  const empty = await atRest(EMPTY_APP, appEnvironment(home, scratch), seconds);
  await empty.app.stop();
  const own = await atRest(APP, appEnvironment(home, scratch), seconds);
  const emptyMemory = `empty Electron ${figure(empty.memory, 'MB')}`;
  yield row('idle CPU of the whole app', own.cpu, '%', 0.25, `empty Electron ${figure(empty.cpu, '%')}`);
  yield row('memory of the idle app (PSS)', own.memory, 'MB', 210, emptyMemory);
  yield* popover(own.app, emptyMemory);
  yield row(
    "a turn's end to its notification, p95",
    percentile(await alertTimes(own.app, sessions[0]), 0.95),
    'ms',
    400,
  );
  await own.app.stop();

  sessions[0].prompt().run('npm test');
  for (const [name, island, limit] of [
    ['the tray', 'off', 1.5],
    ['the tray and the island', 'on', 3],
  ]) {
    const moving = await atRest(APP, appEnvironment(home, scratch, { island }), seconds / 2);
    await moving.app.stop();
    yield row(`CPU with ${name} animating`, moving.cpu, '%', limit);
  }
  sessions.remove();
}
