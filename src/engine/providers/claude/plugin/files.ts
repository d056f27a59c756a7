import { join } from 'node:path';
import { version } from '../../../../../package.json';
import { posixString } from '../../../../core/command-text.ts';
import { DAY, SECOND } from '../../../../core/time.ts';
import { type Installation, shellShim } from '../../../../system/install/command-shim.ts';
import { programPath } from '../../../../system/run.ts';

export const PLUGIN_NAME = 'agent-island';
export const MANIFEST = join('.claude-plugin', 'plugin.json');
/** The launcher makes this file when it first finds the program gone. */
export const MISSING_MARK = 'app-missing';

/** In seconds. It outlasts a weekly limit. */
const HOOK_TIMEOUT = (14 * DAY) / SECOND;
/** Long enough for an app that was only moved to have been started again. */
const DAYS_UNTIL_REMOVAL = 7;

interface Launcher {
  name: string;
  text: string;
  command: string;
  args: string[];
}

/** A shell cannot look inside the app's archive. */
const outermost = (path: string): string => path.replace(/(?<=\.asar)[\\/].*/, '');

function shellLauncher(folder: string, installation: Installation): Launcher {
  const { appImage, executable, script } = installation;
  const missing = (appImage ? [appImage] : [executable, outermost(script)]).map(
    (path) => `[ ! -e ${posixString(path)} ]`,
  );
  const mark = posixString(join(folder, MISSING_MARK));
  const text = [
    `if ${missing.join(' || ')}; then`,
    `  [ -e ${mark} ] || touch ${mark}`,
    `  [ -z "$(find ${mark} -mtime +${DAYS_UNTIL_REMOVAL - 1})" ] || rm -rf ${posixString(folder)}`,
    '  exit 0',
    'fi 2>/dev/null',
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
  const { name, text, command, args } = (process.platform === 'win32' ? batchLauncher : shellLauncher)(
    folder,
    installation,
  );
  // Only an argument with a space in it is quoted, and cmd.exe would act on a bare `&`. So too with the launcher's name.
  const spaced = process.platform === 'win32' ? `${dataFolder} ` : dataFolder;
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
  const description =
    'Lets you answer requests and resume sessions from Agent Island. Delete this folder to remove it.';
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  return [
    [MANIFEST, json({ name: PLUGIN_NAME, version, description })],
    [name, text],
    [
      join('hooks', 'hooks.json'),
      json({ hooks: { PermissionRequest: hook('request'), Stop: wake, StopFailure: wake } }),
    ],
  ];
}
