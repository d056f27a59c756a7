import { access, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';

/** What the app remembers having done. These are not the user's choices, so they are not settings. */
type Flag = 'introduced' | 'login-item';

const fileOf = (flag: Flag): string => join(app.getPath('userData'), `${flag}.flag`);

export const hasFlag = (flag: Flag): Promise<boolean> =>
  access(fileOf(flag)).then(
    () => true,
    () => false,
  );

export const setFlag = (flag: Flag, on: boolean): Promise<void> =>
  on ? writeFile(fileOf(flag), '', { mode: 0o600 }) : rm(fileOf(flag), { force: true });
