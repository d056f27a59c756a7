import { type ScriptedApp, scriptedTab } from './apple-events.ts';
import type { Terminal } from './terminal.ts';

const APP: ScriptedApp = {
  name: 'Terminal',
  bundleId: 'com.apple.Terminal',
  // A tab whose shell has ended keeps the name of a tty that is since reused. The settings window has no tabs.
  matches: `app.windows().flatMap((window) => {
    try {
      return window.tabs().filter((tab) => tab.tty() === tty && tab.processes().length > 0).map((tab) => ({ window, tab }));
    } catch (error) {
      if (error.errorNumber === -1743) throw error;
      return [];
    }
  })`,
  select: 'found.window.miniaturized = false; found.tab.selected = true; found.window.frontmost = true;',
  front: '[{ tab: app.windows[0].selectedTab() }].filter(({ tab }) => tab.tty() === tty && tab.processes().length > 0)',
  title: 'found.tab.customTitle()',
};

export const appleTerminal: Terminal = {
  name: APP.name,
  bundleId: APP.bundleId,
  owner: /\/Terminal\.app\/Contents\/MacOS\/Terminal( |$)/,
  find: async (query, machine) => scriptedTab(APP, query, machine),
};
