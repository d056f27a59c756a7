import { failure } from '../../core/messages/message.ts';
import type { ProcessInfo } from '../../core/processes.ts';
import type { Machine } from '../terminals/machine.ts';
import type { ProcessChain } from '../terminals/process-chain.ts';

/** What differs by system in bringing something to the front. Methods reject with a `failure`. */
export interface Desktop {
  /**
   * Brings forward the one window, or failing that the app, that holds all of the chains, and says which it was.
   * `titles` are what the window's title may hold, for an app with several.
   */
  raise(chains: ProcessChain[], titles: string[], machine: Machine): Promise<'window' | 'app'>;
  isInFront(chain: ProcessChain, machine: Machine): Promise<boolean>;
  /** The title of its window, where the system tells. */
  titleOf?(chain: ProcessChain, machine: Machine): Promise<string>;
  openLink(link: string, machine: Machine): Promise<unknown>;
  /** Has a running editor show the window that has this folder open. */
  showFolder(editor: { process: ProcessInfo; program: string }, folder: string, machine: Machine): Promise<unknown>;
  /** Starts or raises an app by its id, where the system has such ids. */
  openApp?(bundleId: string, machine: Machine): Promise<unknown>;
}

/** The window or app that all of them are. */
export function theOne<Found>(found: Found[], idOf: (each: Found) => unknown): Found {
  const count = new Set(found.map(idOf)).size;
  if (count !== 1) throw failure({ code: 'windows-tied', count });
  return found[0] as Found;
}
