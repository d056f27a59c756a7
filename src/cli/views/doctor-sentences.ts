import type { Fact, Facts, Finding } from '../../core/doctor/finding.ts';
import type { Problem } from '../../core/snapshot.ts';
import { words } from '../words.ts';

type Said = [found: string, advice?: string];

const { say } = words;
const several = (count: number, noun: string): string => words.count(count, { one: `# ${noun}`, other: `# ${noun}s` });
const fault = ({ subject, message }: Problem): string => `${say(subject)}: ${say(message)}`;

const SEE_TRIGGERS = '`agent-island trigger list` has the details.';
const AUTOMATION = 'System Settings > Privacy & Security > Automation';

const SENTENCES: { [Code in keyof Facts]: (fact: Facts[Code], level: Finding['level']) => Said } = {
  'agents-not-found': ({ providers }) => [
    `Not found here: ${words.list(providers.map(words.providerName))}`,
    'If you use one, start it once, or name its folder in the `homes` setting.',
  ],
  folder: ({ root }) => [`Folder ${root}`],
  'no-folder': ({ root, variable }) => [
    `No folder at ${root}`,
    `If you use it, start it once, or name its folder in ${variable} or the \`homes\` setting.`,
  ],
  transcripts: ({ count }) => [`${several(count, 'transcript')}, with no unknown record types in the newest`],
  'unknown-records': ({ count, types }) => [
    `${several(count, 'transcript')}; record types not known: ${types.join(', ')}`,
    'They are skipped. If a state looks wrong, report it with `agent-island explain <session> --redact`.',
  ],
  'open-sessions': ({ count }) => [`Live signals: ${several(count, 'open session')}`],
  'no-live-signals': ({ folder }) => [
    `No live signals yet in ${folder}`,
    'A current CLI makes this folder when it starts. Without it, transcripts decide alone.',
  ],
  'sessions-elsewhere': ({ count }) => [
    `${several(count, 'session')} in a container or on another machine`,
    'Their processes cannot be seen from here, so a crash shows as silence.',
  ],
  'agent-daemon-answers': () => ['Its daemon answers'],
  'agent-daemon-silent': () => [
    'Its daemon does not answer',
    'That is normal while the agent is closed. Without it, approvals are inferred from the process table.',
  ],
  'source-fault': (problem) => [
    fault(problem),
    'Check its permissions and what wrote it. Other sessions are not affected.',
  ],
  cli: ({ version, file }) => [`CLI ${version} at ${file}`],
  'no-cli': () => [
    'Its CLI is not on the PATH',
    'States need only its files. Auto-resume needs it on the PATH of your login shell.',
  ],
  'cli-without-version': ({ file }) => [
    `${file} does not say its version`,
    'Run it with --version yourself, and reinstall it if that fails.',
  ],
  'cli-too-old': ({ version, oldest }) => [
    `CLI ${version} is older than ${oldest}`,
    'Update it: until then approvals and crashes cannot be seen.',
  ],

  'data-folder': ({ folder }) => [`Data folder ${folder}`],
  'data-folder-unwritable': ({ folder, cause }) => [
    `${folder}: ${say(cause)}`,
    'Settings and triggers cannot be saved until that is mended, or AGENT_ISLAND_HOME names another folder.',
  ],
  'file-events': () => ['File events'],
  'no-file-events': () => [
    'The system has no file watches left, so files are polled',
    'On Linux, raise fs.inotify.max_user_watches with sysctl.',
  ],
  'process-look-ups': () => ['Process look-ups'],
  'no-process-look-ups': () => [
    'Process look-ups fail',
    'Crashes may show as silence. Check that ps and lsof run, or on Windows PowerShell and its Get-CimInstance.',
  ],
  'settings-fault': (problem) => [fault(problem), 'Mend the file, or use `agent-island config set`.'],
  'settings-set-aside': (file) => [fault(file), 'Copy what you want to keep from it, and then delete it.'],

  'no-display': () => [
    'No display, so no tray or notifications',
    'Use `agent-island watch`, and `agent-island daemon` for triggers and pushes.',
  ],
  electron: () => ['Electron'],
  'no-electron': () => [
    'Electron is not downloaded',
    'Run `agent-island` to download it, or name a folder that has it in ELECTRON_OVERRIDE_DIST_PATH.',
  ],
  'notification-server': () => ['Notifications'],
  'no-notification-server': () => [
    'No notification server was found',
    'Alerts open the island instead. For notifications, install one such as dunst.',
  ],
  'tray-host': () => ['Tray'],
  'no-tray-host': () => [
    'No StatusNotifier tray was found',
    'An older X11 tray works too. GNOME needs the AppIndicator extension. Launching the app again opens the popover.',
  ],
  'desktop-untried': () => [
    'The tray, notifications and sound were not tried',
    '`agent-island doctor --desktop` tries each of them.',
  ],

  'trial-failed': ({ cause }) => [
    `The app could not be tried: ${say(cause)}`,
    '`agent-island start --foreground` shows all that it prints.',
  ],
  signed: ({ signer }) => [`Signed by ${signer}`],
  'signed-ad-hoc': () => [
    'Signed ad hoc, with no certificate',
    'It runs, but macOS asks for its permissions again after each update.',
  ],
  unsigned: () => ['Not signed', 'It runs, but Windows warns before the first start.'],
  'signature-broken': ({ cause }) => [`Its signature could not be verified: ${say(cause)}`, 'Install it again.'],
  'tray-bounds': ({ x, y, width, height }) => [`Tray icon at ${x}, ${y}, ${width} by ${height}`],
  'no-tray-bounds': () => [
    'A tray icon was made, but this desktop does not say where it is',
    'The popover opens in the corner by the panel.',
  ],
  'tray-off-screen': () => [
    'The tray icon is on no screen',
    'A full menu bar or taskbar hides icons. Launching the app again opens the popover.',
  ],
  'notification-shown': () => [
    'The system took a notification',
    'If you saw none, turn Do Not Disturb off, and allow Agent Island in the notification settings.',
  ],
  'notification-failed': ({ cause }) => [
    `A notification failed: ${say(cause)}`,
    'Alerts open the island instead. Allow Agent Island in the notification settings.',
  ],
  'notification-unconfirmed': () => [
    'A notification was sent, and the system did not say that it showed',
    'If it asks for permission, allow it and run this again.',
  ],
  'sound-played': () => ['A sound was played'],
  'sound-failed': ({ cause }) => [
    say(cause),
    'On Linux, install paplay, pw-play or aplay, and check the output device.',
  ],
  notch: ({ width, height }) => [`Notch of ${width} by ${height}`],
  'no-notch': () => ['No notch'],
  'terminal-allowed': ({ name }) => [`${name} may be controlled`],
  'terminal-refused': ({ name }) => [
    `${name} may not be controlled`,
    `Jump cannot pick its tabs, and triggers cannot type in them. Allow it under ${AUTOMATION}.`,
  ],
  'terminal-failed': ({ name, cause }) => [
    `${name} could not be asked: ${say(cause)}`,
    `Answer the dialog if one is open, or look under ${AUTOMATION}.`,
  ],
  'terminal-closed': ({ name }) => [`${name} is not running, so its permission was not tried`],
  'timer-drift': ({ milliseconds }, level) => [
    `Timers ran at most ${milliseconds} ms late`,
    level === 'ok' ? undefined : 'Alerts and triggers may come late. The machine is busy, or slows background apps.',
  ],
  'animation-cost': ({ percent }, level) => [
    `The moving icon takes ${percent}% of a core`,
    level === 'ok' ? undefined : "Turn on the system's reduced motion to keep it still.",
  ],

  'no-triggers': () => ['No triggers'],
  trigger: ({ id, status, warnings }) => [`Trigger ${id}: ${say(status)}`, warnings.map(say).join(' ') || undefined],
  'trigger-failed': ({ id, status }) => [`Trigger ${id}: ${say(status)}; its last run failed`, SEE_TRIGGERS],
  'triggers-unreadable': ({ cause }) => [`Triggers: ${say(cause)}`, 'No trigger fires until that file can be read.'],
  'pushes-on': () => ['Pushes are on', '`agent-island push test` sends one.'],
  'pushes-off': () => ['Pushes are off'],
  hosts: ({ count }) => [several(count, 'SSH host'), '`agent-island host list` tries each.'],
  leader: ({ pid }) => [`The app or the daemon is running (pid ${pid})`],
  'no-leader': () => ['Nothing runs triggers and pushes', 'Start the app, or run `agent-island daemon install`.'],
  told: ({ message, advice }) => [say(message), advice && say(advice)],
};

export interface WordedFinding {
  level: Finding['level'];
  code: Fact['code'];
  found: string;
  advice?: string;
}

export function worded({ level, fact }: Finding): WordedFinding {
  const [found, advice] = (SENTENCES[fact.code] as (fact: Fact, level: Finding['level']) => Said)(fact, level);
  return { level, code: fact.code, found, advice };
}
