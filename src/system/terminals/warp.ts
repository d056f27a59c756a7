import { noSuchTab, type Terminal } from './terminal.ts';

/** The variable is only inherited text, so nothing but a link to a pane is opened. */
const PANE_LINK = /^warp(preview)?:\/\/session\/[\w-]+$/;

export const warp: Terminal = {
  name: 'Warp',
  owner: /\/Warp ?(Preview)?\.app\/Contents\/MacOS\/|^\S*\/warp-terminal(-preview)?(\/warp(-preview)?)?( |$)/,
  async find({ pid }, machine) {
    const { WARP_FOCUS_URL: link = '' } = await machine.variablesOf(pid, ['WARP_FOCUS_URL']);
    if (!PANE_LINK.test(link)) throw noSuchTab(warp.name);
    return { select: async () => ({ link }), selected: async () => null };
  },
};
