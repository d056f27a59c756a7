import type { Terminal } from './terminal.ts';

/** X11 terminals in which a window is the whole of it. */
export const tabless: Terminal = {
  name: 'X11',
  owner: /^(\/usr\/\S*\/)?(xterm|uxterm|alacritty|st)( |$)/,
  find: async () => ({ select: async () => 'window', selected: async () => 'window' }),
};
