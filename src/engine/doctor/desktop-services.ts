import { type Finding, note, ok } from '../../core/doctor/finding.ts';
import { outputOf } from '../../system/run.ts';

const askBus = (method: string): Promise<string | null> =>
  outputOf('dbus-send', [
    '--session',
    '--print-reply',
    '--dest=org.freedesktop.DBus',
    '/',
    `org.freedesktop.DBus.${method}`,
  ]);

/** Only a Linux desktop can lack them, and only there can they be asked for without showing anything. */
export async function examineDesktopServices(): Promise<Finding[]> {
  if (process.platform !== 'linux') return [];
  const names = (await Promise.all([askBus('ListNames'), askBus('ListActivatableNames')])).join('');
  return [
    names.includes('org.freedesktop.Notifications')
      ? ok({ code: 'notification-server' })
      : note({ code: 'no-notification-server' }),
    names.includes('StatusNotifierWatcher') ? ok({ code: 'tray-host' }) : note({ code: 'no-tray-host' }),
  ];
}
