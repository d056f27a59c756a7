import { join } from 'node:path';
import { version } from '../../../../../package.json';
import { posixString } from '../../../../core/command-text.ts';
import { DAY, SECOND } from '../../../../core/time.ts';
import { type Installation, shellShim } from '../../../../system/install/command-shim.ts';
import { programPath } from '../../../../system/run.ts';

export const PLUGIN_NAME = 'agent-island';
export const MANIFEST = join('.claude-plugin', 'plugin.json');

/** A plugin that removes itself leaves this file, by which a program that was only moved knows to put it back. */
export const lapseMarkOf = (folder: string, dataFolder: string): string =>
  join(dataFolder, `plugin-lapsed-${encodeURIComponent(join(folder, '..', '..')).slice(-200)}`);

/** In seconds. It outlasts a weekly limit. */
const HOOK_TIMEOUT = (14 * DAY) / SECOND;

const AT_EXIT = 'at-exit';

interface Launcher {
  name: string;
  text: string;
  command: string;
  args: string[];
}

/** A shell cannot look inside the app's archive. */
const outermost = (path: string): string => path.replace(/(?<=\.asar)[\\/].*/, '');

/**
 * npm, a package manager and the Trash run nothing of ours as the user, so the plugin looks for the program itself.
 * It goes with the last session, because one that is still open would report each of its hooks as failed.
 */
function shellLauncher(folder: string, installation: Installation, dataFolder: string): Launcher {
  const { appImage, executable, script } = installation;
  const missing = (appImage ? [appImage] : [executable, outermost(script)]).map(
    (path) => `[ ! -e ${posixString(path)} ]`,
  );
  const text = [
    `if ${missing.join(' || ')}; then`,
    `  [ "$1" = ${AT_EXIT} ] || exit 0`,
    `  for entry in ${posixString(join(folder, '..', '..', 'sessions'))}/*.json; do`,
    '    pid=$(basename "$entry" .json)',
    '    [ "$pid" != "$CLAUDE_PID" ] && kill -0 "$pid" && exit 0',
    '  done',
    `  touch ${posixString(lapseMarkOf(folder, dataFolder))}`,
    `  rm -rf ${posixString(folder)}`,
    '  exit 0',
    'fi 2>/dev/null',
    `[ "$1" = ${AT_EXIT} ] && exit 0`,
    shellShim(installation),
  ].join('\n');
  // A session keeps its hooks after the plugin is removed. A shell that misses its script can exit with 2, which would deny the call.
  const args = ['-c', '[ -r "$0" ] || exit 0; . "$0"', join(folder, 'launch.sh')];
  return { name: 'launch.sh', text, command: '/bin/sh', args };
}

function batchLauncher(folder: string, { executable, script }: Installation): Launcher {
  const quoted = (path: string): string => `"${path.replaceAll('%', '%%')}"`;
  const text = [
    '@echo off',
    // cmd.exe reads a batch file in the console's code page. chcp would swallow the hook's input.
    ...(/[^ -~]/.test(executable + script) ? ['chcp 65001 >nul <nul'] : []),
    ...[executable, outermost(script)].map((path) => `if not exist ${quoted(path)} exit 0`),
    'set ELECTRON_RUN_AS_NODE=1',
    // One line, because cmd.exe reads on from the file, which an update may rewrite while the hook waits.
    `${quoted(executable)} ${quoted(script)} %* & if errorlevel 3 (exit 0) else if errorlevel 2 (exit 2) else exit 0`,
    '',
  ].join('\r\n');
  const name = 'launch hook.cmd';
  const path = join(folder, name);
  return { name, text, command: programPath('cmd') ?? 'cmd.exe', args: ['/d', '/c', 'if', 'exist', path, path] };
}

/** Every file of the plugin, by its path in `folder`. The manifest is first, as it shows whose the folder is. */
export function pluginFiles(folder: string, installation: Installation, dataFolder: string): [string, string][] {
  const isWindows = process.platform === 'win32';
  const { name, text, command, args } = isWindows
    ? batchLauncher(folder, installation)
    : shellLauncher(folder, installation, dataFolder);
  // Only an argument with a space in it is quoted, and cmd.exe would act on a bare `&`. So too with the launcher's name.
  const spaced = isWindows ? `${dataFolder} ` : dataFolder;
  const hook = (kind: string, more: object = {}): object[] => [
    {
      hooks: [
        {
          type: 'command',
          command,
          args: [...args, 'plugin', 'hook', 'claude', kind, spaced],
          timeout: HOOK_TIMEOUT,
          ...more,
        },
      ],
    },
  ];
  const wake = hook('wake', {
    asyncRewake: true,
    rewakeSummary: 'Resumed by Agent Island',
    rewakeMessage: 'The user set up Agent Island to send you this message now:',
  });
  // A conversation also ends at /clear and /resume, which leave the CLI open.
  const atExit = [
    { matcher: 'prompt_input_exit|logout|other', hooks: [{ type: 'command', command, args: [...args, AT_EXIT] }] },
  ];
  const description =
    'Lets you answer requests and resume sessions from Agent Island. Delete this folder to remove it.';
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  return [
    [MANIFEST, json({ name: PLUGIN_NAME, version, description })],
    [name, text],
    [
      join('hooks', 'hooks.json'),
      json({
        hooks: {
          PermissionRequest: hook('request'),
          Stop: wake,
          StopFailure: wake,
          ...(!isWindows && { SessionEnd: atExit }),
        },
      }),
    ],
  ];
}
