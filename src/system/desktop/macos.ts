import { bundleOf } from '../terminals/machine.ts';
import { type Desktop, NO_WINDOW } from './desktop.ts';

/** AppKit answers this without an Apple event, so macOS asks the user nothing. */
const FRONT_BUNDLE = "ObjC.import('AppKit'); $.NSWorkspace.sharedWorkspace.frontmostApplication.bundleURL.path.js";

export const macos: Desktop = {
  async windowOf(chain, _titles, machine) {
    // A process with a tty may run from a bundle too, as Python does, but has no window.
    const bundle = chain.map((process) => (process.tty ? null : bundleOf(process))).findLast(Boolean);
    if (!bundle) throw new Error(NO_WINDOW);
    return {
      id: bundle,
      extent: 'app',
      raise: async () => void (await machine.run('open', ['-a', bundle])),
      isInFront: async () =>
        (await machine.run('osascript', ['-l', 'JavaScript', '-e', FRONT_BUNDLE])).trim() === bundle,
    };
  },
  openLink: (link, machine) => machine.run('open', [link]),
  showFolder: ({ process, program }, folder, machine) =>
    machine.run('open', ['-a', bundleOf(process) ?? program, folder]),
  openApp: (bundleId, machine) => machine.run('open', ['-b', bundleId]),
};
