import { join } from 'node:path';
import { posixString } from '../../core/command-text.ts';

/** How this copy of Agent Island was installed. */
export interface Installation {
  /** Node, or the Electron binary, which is also a Node. */
  executable: string;
  script: string;
  /** An AppImage is mounted somewhere new at each start, so only this path lasts. */
  appImage: string | null;
}

/** A terminal inside some other AppImage passes on that one's variables. */
export function ownAppImage(): string | null {
  const { APPIMAGE, APPDIR } = process.env;
  return APPIMAGE && APPDIR && process.versions.electron && process.execPath.startsWith(APPDIR) ? APPIMAGE : null;
}

export const thisInstallation = (): Installation => ({
  executable: process.execPath,
  script: join(__dirname, '..', 'cli', 'agent-island.cjs'),
  appImage: ownAppImage(),
});

/** By this line a shim knows one of its own, which it may replace. */
export const SHIM_MARK = 'The agent-island command, written by the Agent Island app.';

/** What runs the `agent-island` command, given `ELECTRON_RUN_AS_NODE=1`. */
export function commandOf({ executable, script, appImage }: Installation): string[] {
  // An AppImage puts --no-sandbox first, which Node refuses, unless it is among the arguments. There it takes the script's place.
  const mounted = 'require(process.resourcesPath + "/app.asar/dist/cli/agent-island.cjs")';
  return appImage ? [appImage, '-e', mounted, '--', '--no-sandbox'] : [executable, script];
}

export const shellShim = (installation: Installation): string =>
  `#!/bin/sh\n# ${SHIM_MARK}\nELECTRON_RUN_AS_NODE=1 exec ${commandOf(installation).map(posixString).join(' ')} "$@"\n`;

/** cmd.exe reads a batch file in the console's code page, so the user's own folder, in any script, comes from a variable. */
export function batchShim({ executable, script }: Installation, localAppData: string): string {
  const escaped = (text: string): string => text.replaceAll('%', '%%');
  const pathOf = (path: string): string =>
    path.startsWith(localAppData)
      ? `"%LOCALAPPDATA%${escaped(path.slice(localAppData.length))}"`
      : `"${escaped(path)}"`;
  const lines = [
    '@echo off',
    `rem ${SHIM_MARK}`,
    'setlocal',
    'set ELECTRON_RUN_AS_NODE=1',
    `${pathOf(executable)} ${pathOf(script)} %*`,
  ];
  return `${lines.join('\r\n')}\r\n`;
}
