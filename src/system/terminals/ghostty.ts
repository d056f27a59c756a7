import { type ScriptedApp, scriptedTab } from './apple-events.ts';
import type { Terminal } from './terminal.ts';

const APP: ScriptedApp = {
  name: 'Ghostty',
  bundleId: 'com.mitchellh.ghostty',
  // Ghostty 1.3 tells only a terminal's folder.
  matches: `app.terminals().filter((terminal) => {
    try {
      return terminal.tty() === tty;
    } catch (error) {
      return terminal.workingDirectory() === cwd;
    }
  })`,
  select: 'app.focus(found);',
  // A folder is no proof, so this throws where there is no tty.
  front: '[app.frontWindow().selectedTab().focusedTerminal()].filter((terminal) => terminal.tty() === tty)',
  title: 'found.name()',
};

export const ghostty: Terminal = {
  name: APP.name,
  bundleId: APP.bundleId,
  owner: /\/Contents\/MacOS\/ghostty( |$)/,
  find: async (query, machine) => scriptedTab(APP, query, machine),
};
