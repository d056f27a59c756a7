import type { ProcessInfo } from '../../core/processes.ts';
import type { Machine } from '../terminals/machine.ts';
import type { ProcessChain } from '../terminals/process-chain.ts';

/** As much of an app as the system lets another one bring forward. */
export interface AppWindow {
  id: string;
  extent: 'window' | 'app';
  raise(): Promise<void>;
  isInFront(): Promise<boolean>;
}

/** What differs by system in bringing something to the front. Methods reject with words for the user. */
export interface Desktop {
  /** `titles` are what the window's title may hold, for an app with several. */
  windowOf(chain: ProcessChain, titles: string[], machine: Machine): Promise<AppWindow>;
  openLink(link: string, machine: Machine): Promise<unknown>;
  /** Has a running editor show the window that has this folder open. */
  showFolder(editor: { process: ProcessInfo; program: string }, folder: string, machine: Machine): Promise<unknown>;
  /** Starts or raises an app by its id, where the system has such ids. */
  openApp?(bundleId: string, machine: Machine): Promise<unknown>;
}

export const NO_WINDOW = 'no window on this desktop belongs to it';
