import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { APP, appEnvironment, desktopObstacle, startElectron } from '../desktop.mjs';
import { cpuPercent, figure, row } from '../measure.mjs';
import { load, openSessions } from '../sessions.mjs';

const CALL_EVERY = 2000;
const SETTLE = 12_000;

/** A home whose list has this many rows, of which one is at work. */
export function homeWith(rows, scratch) {
  const path = mkdtempSync(join(scratch, 'rows-'));
  const [live, ...finished] = openSessions(path, rows);
  for (const session of finished)
    session
      .ago(2 * 3600_000)
      .prompt()
      .finish()
      .close()
      .exit?.();
  live.ago(120_000).prompt().ago(0).run('npm test');
  return { live, env: { PATH: process.env.PATH, HOME: path } };
}

/** The CPU of the whole app with the popover closed, and then open. */
async function measure(entry, home, scratch, seconds) {
  const { click, movePointer, trayIcon } = await load('test/e2e/desktop.ts');
  const app = await startElectron(entry, appEnvironment(home, scratch));
  let calls = 0;
  const calling = setInterval(() => home.live.commandEnds().run(`npm test -- part-${calls++}`), CALL_EVERY);
  try {
    await delay(SETTLE);
    const [closed] = await cpuPercent([app.pid], seconds);
    const painted = app.next('popover-painted');
    click(trayIcon());
    await painted;
    movePointer({ x: 0, y: 400, width: 0, height: 0 });
    await delay(SETTLE / 2);
    const [open] = await cpuPercent([app.pid], seconds);
    return { closed, open };
  } finally {
    clearInterval(calling);
    await app.stop();
  }
}

export default async function* busyApp({ scratch, seconds, options }) {
  if (desktopObstacle()) return yield row('the app on a busy day', desktopObstacle());
  for (const rows of [20, 2000]) {
    const home = homeWith(rows, scratch);
    const own = await measure(APP, home, scratch, seconds / 2);
    const earlier =
      options.earlier && (await measure(join(options.earlier, '../../main/main.cjs'), home, scratch, seconds / 2));
    const beside = (kind) => (earlier ? `the earlier build ${figure(earlier[kind], '%')}` : '');
    const name = `CPU of the app, one live session and ${rows.toLocaleString('en')} rows`;
    yield row(name, own.closed, '%', 1.5, beside('closed'));
    yield row(`${name}, popover open`, own.open, '%', 3, beside('open'));
    home.live.close();
  }
}
