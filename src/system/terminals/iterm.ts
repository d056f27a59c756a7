import { type ScriptedApp, scriptedTab, tell } from './apple-events.ts';
import { KEY_CODES, type Terminal } from './terminal.ts';

const APP: ScriptedApp = {
  name: 'iTerm2',
  bundleId: 'com.googlecode.iterm2',
  matches: `app.windows().flatMap((window) => (window.tabs() ?? []).flatMap((tab) =>
    tab.sessions().filter((session) => session.tty() === tty).map((session) => ({ window, tab, session }))))`,
  select: 'found.window.miniaturized = false; found.window.select(); found.tab.select(); found.session.select();',
  front: '[{ session: app.currentWindow().currentSession() }].filter(({ session }) => session.tty() === tty)',
  title: 'found.session.name()',
};

export const iterm: Terminal = {
  name: APP.name,
  bundleId: APP.bundleId,
  owner: /\/(iTermServer-[\w.]+|iTerm2)( |$)/,
  async find(query, machine) {
    const type = async (text: string): Promise<void> =>
      void (await tell(APP, query, machine, 'found.session.write({ text, newline: false });', text));
    return {
      ...scriptedTab(APP, query, machine),
      pane: {
        read: () => tell(APP, query, machine, 'return found.session.contents();'),
        type,
        press: (key) => type(KEY_CODES[key]),
      },
    };
  },
};
