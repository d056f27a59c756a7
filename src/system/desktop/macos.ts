import { failure } from '../../core/messages/message.ts';
import { bundleOf } from '../terminals/machine.ts';
import type { ProcessChain } from '../terminals/process-chain.ts';
import { type Desktop, theOne } from './desktop.ts';

/** AppKit answers this without an Apple event, so macOS asks the user nothing. */
const FRONT_BUNDLE = "ObjC.import('AppKit'); $.NSWorkspace.sharedWorkspace.frontmostApplication.bundleURL.path.js";

function appOf(chain: ProcessChain): string {
  // A process with a tty may run from a bundle too, as Python does, but has no window.
  const bundle = chain.map((process) => (process.tty ? null : bundleOf(process))).findLast(Boolean);
  if (!bundle) throw failure({ code: 'no-window' });
  return bundle;
}

export const macos: Desktop = {
  async raise(chains, _titles, machine) {
    await machine.run('open', ['-a', theOne(chains.map(appOf), String)]);
    return 'app';
  },
  isInFront: async (chain, machine) =>
    appOf(chain) === (await machine.run('osascript', ['-l', 'JavaScript', '-e', FRONT_BUNDLE])).trim(),
  openLink: (link, machine) => machine.run('open', [link]),
  showFolder: ({ process, program }, folder, machine) =>
    machine.run('open', ['-a', bundleOf(process) ?? program, folder]),
  openApp: (bundleId, machine) => machine.run('open', ['-b', bundleId]),
};
