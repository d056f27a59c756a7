import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import type Store from 'electron-store';

/** What the app remembers having done. These are not the user's choices, so they are not settings. */
const DEEDS = ['introduced', 'login-item'] as const;

type Deed = (typeof DEEDS)[number];
type AppState = Store<Partial<Record<Deed, boolean>>>;

async function open(): Promise<AppState> {
  const { default: Store } = await import('electron-store');
  const state: AppState = new Store({ name: 'state', clearInvalidConfig: true, configFileMode: 0o600 });
  // A data folder may hold each of these as an empty file.
  for (const deed of DEEDS) {
    const flag = join(app.getPath('userData'), `${deed}.flag`);
    if (!existsSync(flag)) continue;
    state.set(deed, true);
    rmSync(flag);
  }
  return state;
}

let opened: Promise<AppState> | undefined;
const appState = (): Promise<AppState> => (opened ??= open());

export const recall = async (deed: Deed): Promise<boolean> => (await appState()).get(deed) === true;

export const remember = async (deed: Deed, isDone: boolean): Promise<void> => (await appState()).set(deed, isDone);
