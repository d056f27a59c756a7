import { setTimeout as delay } from 'node:timers/promises';
import { app, Notification, type Rectangle, screen } from 'electron';
import { Tally } from '../../core/alerts/tray-state.ts';
import { type Finding, note, ok, problem } from '../../core/doctor/finding.ts';
import { causeOf, foreign } from '../../core/messages/message.ts';
import { SECOND } from '../../core/time.ts';
import { examineSignature } from '../../engine/doctor/signature.ts';
import { examineTerminals } from '../../engine/doctor/terminal-permissions.ts';
import { PROVIDERS } from '../../engine/providers/index.ts';
import { loadSettings } from '../../engine/settings/settings-file.ts';
import { playSound } from '../os/sound.ts';
import { TrayIcon } from '../tray/tray-icon.ts';
import { findNotch } from '../windows/notch.ts';
import { speak, words } from '../words.ts';

const NOTIFICATION_TIME = 8 * SECOND;
/** One turn of the animation draws its frames, and by then macOS has placed the icon. */
const SETTLING_TIME = 2.5 * SECOND;
const TICK = SECOND;
const TICKS = 4;
const MOST_DRIFT = 500;
const MOST_CPU_PERCENT = 5;

function notificationFinding(): Promise<Finding> {
  if (!Notification.isSupported()) return Promise.resolve(note({ code: 'no-notification-server' }));
  const notification = new Notification({ title: app.name, body: words().platform.trialNotification, silent: true });
  return new Promise((resolve) => {
    notification.on('show', () => resolve(ok({ code: 'notification-shown' })));
    notification.on('failed', (_event, error) =>
      resolve(problem({ code: 'notification-failed', cause: foreign(error) })),
    );
    setTimeout(resolve, NOTIFICATION_TIME, note({ code: 'notification-unconfirmed' }));
    notification.show();
  });
}

const soundFinding = (): Promise<Finding> =>
  playSound('yourTurn').then(
    () => ok({ code: 'sound-played' }),
    (error: unknown) => problem({ code: 'sound-failed', cause: causeOf(error) }),
  );

function boundsFinding(bounds: Rectangle): Finding {
  if (bounds.width === 0) return (process.platform === 'linux' ? ok : note)({ code: 'no-tray-bounds' });
  const { x, y, width, height } = screen.getDisplayMatching(bounds).bounds;
  const [across, down] = [bounds.x + bounds.width / 2 - x, bounds.y + bounds.height / 2 - y];
  const isOnScreen = across >= 0 && across <= width && down >= 0 && down <= height;
  return isOnScreen ? ok({ code: 'tray-bounds', ...bounds }) : note({ code: 'tray-off-screen' });
}

async function notchFindings(): Promise<Finding[]> {
  if (process.platform !== 'darwin') return [];
  const notch = await findNotch();
  return [ok(notch ? { code: 'notch', width: notch.width, height: notch.height } : { code: 'no-notch' })];
}

async function timingFindings(): Promise<Finding[]> {
  const [cpuBefore, start] = [process.cpuUsage(), performance.now()];
  let milliseconds = 0;
  for (let tick = 0; tick < TICKS; tick++) {
    const due = performance.now() + TICK;
    await delay(TICK);
    milliseconds = Math.max(milliseconds, Math.round(performance.now() - due));
  }
  const { user, system } = process.cpuUsage(cpuBefore);
  const share = (user + system) / 1000 / (performance.now() - start);
  const percent = Number((share * 100).toFixed(1));
  return [
    (milliseconds > MOST_DRIFT ? note : ok)({ code: 'timer-drift', milliseconds }),
    (percent > MOST_CPU_PERCENT ? note : ok)({ code: 'animation-cost', percent }),
  ];
}

function workingIcon(): TrayIcon {
  const icon = new TrayIcon();
  const look = { ...new Tally([]).state({ sources: [], links: [] }), state: 'working' as const };
  icon.show({ ...look, indicators: PROVIDERS.slice(0, 1).map(({ id }) => ({ ...look, provider: id })) }, true);
  return icon;
}

/** For `doctor --desktop`: uses the app's own icon, sound and permissions once, and says what happened. */
export async function tryDesktop(): Promise<Finding[]> {
  await app.whenReady();
  await speak((await loadSettings()).settings.language);
  const icon = workingIcon();
  const [alerts] = await Promise.all([Promise.all([notificationFinding(), soundFinding()]), delay(SETTLING_TIME)]);
  const timing = await timingFindings();
  const bounds = boundsFinding(icon.tray.getBounds());
  icon.stop();
  icon.tray.destroy();
  return [
    ...(await examineSignature(process.execPath)),
    bounds,
    ...alerts,
    ...(await notchFindings()),
    ...(await examineTerminals()),
    ...timing,
  ];
}
