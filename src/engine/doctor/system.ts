import { accessSync, constants, statfsSync, watch } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { type Finding, note, ok, problem } from '../../core/finding.ts';
import { causeOf, type Message } from '../../core/messages/message.ts';
import { statOf } from '../../system/files.ts';
import { outputOf } from '../../system/processes/output-of.ts';
import { processes } from '../../system/processes/processes.ts';
import { dataFolder } from '../store/data-folder.ts';

const nearestExisting = (path: string): string =>
  statOf(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

function dataFinding(say: (message: Message) => string): Finding {
  const folder = nearestExisting(dataFolder());
  const advice =
    'Settings and triggers cannot be saved until that is mended, or AGENT_ISLAND_HOME names another folder.';
  try {
    accessSync(folder, constants.W_OK);
    const { blocks, bavail } = statfsSync(folder);
    return blocks > 0 && bavail === 0
      ? problem(`${dataFolder()}: the disk is full`, advice)
      : ok(`Data folder ${dataFolder()}`);
  } catch (error) {
    return problem(`${dataFolder()}: ${say(causeOf(error))}`, advice);
  }
}

function eventsFinding(): Finding {
  try {
    watch(tmpdir()).close();
    return ok('File events');
  } catch {
    return note(
      'The system has no file watches left, so files are polled',
      'On Linux, raise fs.inotify.max_user_watches with sysctl.',
    );
  }
}

async function processFinding(): Promise<Finding> {
  const [own, { suspects }] = await Promise.all([
    processes.list([process.pid]),
    processes.holders([__filename], 'codex'),
  ]);
  const advice = 'Crashes may show as silence. Check that ps and lsof, or PowerShell on Windows, are on the PATH.';
  return own?.length && suspects ? ok('Process look-ups') : problem('Process look-ups fail', advice);
}

export const examineSystem = async (say: (message: Message) => string): Promise<Finding[]> => [
  dataFinding(say),
  eventsFinding(),
  await processFinding(),
];

async function examineLinuxDesktop(): Promise<Finding[]> {
  const ask = (method: string): Promise<string | null> =>
    outputOf('dbus-send', [
      '--session',
      '--print-reply',
      '--dest=org.freedesktop.DBus',
      '/',
      `org.freedesktop.DBus.${method}`,
    ]);
  const names = (await Promise.all([ask('ListNames'), ask('ListActivatableNames')])).join('');
  return [
    names.includes('org.freedesktop.Notifications')
      ? ok('Notifications')
      : note(
          'No notification server was found',
          'Alerts open the island instead. For notifications, install one such as dunst.',
        ),
    names.includes('StatusNotifierWatcher')
      ? ok('Tray')
      : note(
          'No StatusNotifier tray was found',
          'An older X11 tray works too. GNOME needs the AppIndicator extension. Launching the app again opens the popover.',
        ),
  ];
}

const CANNOT_ASK: Partial<Record<NodeJS.Platform, Finding[]>> = {
  darwin: [
    note(
      'Notifications cannot be checked from here',
      'They need a signed build, allowed under System Settings > Notifications. Otherwise the island opens.',
    ),
    note(
      'The tray cannot be checked from here',
      'A full menu bar hides icons behind the notch. The island shows the same marks.',
    ),
  ],
  win32: [
    note('Notifications cannot be checked from here', 'They need the installer, and Do Not Disturb off.'),
    note(
      'The tray cannot be checked from here',
      'Windows puts new icons behind the ^ button; drag it onto the taskbar.',
    ),
  ],
};

export const examineDesktop = async (): Promise<Finding[]> => CANNOT_ASK[process.platform] ?? examineLinuxDesktop();
