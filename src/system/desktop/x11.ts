import { failure } from '../../core/messages/message.ts';
import { isMissing } from '../files.ts';
import type { Machine } from '../terminals/machine.ts';
import type { ProcessChain } from '../terminals/process-chain.ts';
import { type Desktop, theOne } from './desktop.ts';

interface Listed {
  id: number;
  pid: number;
  title: string;
}

/** A desktop may have either of these programs. */
interface Tool {
  list(pids: number[], machine: Machine): Promise<Listed[]>;
  raise(id: number, machine: Machine): Promise<unknown>;
  active(machine: Machine): Promise<number>;
}

const wmctrl: Tool = {
  list: async (_pids, machine) =>
    [...(await machine.run('wmctrl', ['-lp'])).matchAll(/^(0x\w+) +\S+ +(\d+) +\S+ ?(.*)$/gm)].map(
      ([, id, pid, title = '']) => ({ id: Number(id), pid: Number(pid), title }),
    ),
  raise: (id, machine) => machine.run('wmctrl', ['-ia', `0x${id.toString(16)}`]),
  active: async (machine) => Number(/0x\w+/.exec(await machine.run('xprop', ['-root', '_NET_ACTIVE_WINDOW']))?.[0]),
};

const xdotool: Tool = {
  async list(pids, machine) {
    for (const pid of pids) {
      // It fails when it finds nothing.
      const ids = await machine
        .run('xdotool', ['search', '--onlyvisible', '--pid', String(pid)])
        .catch((error: unknown) => (isMissing(error) ? Promise.reject(failure({ code: 'window-tool-missing' })) : ''));
      const describe = async (id: string): Promise<Listed> => ({
        id: Number(id),
        pid,
        title: await machine.run('xdotool', ['getwindowname', id]),
      });
      if (ids) return Promise.all(ids.trim().split('\n').map(describe));
    }
    return [];
  },
  raise: (id, machine) => machine.run('xdotool', ['windowactivate', String(id)]),
  active: async (machine) => Number(await machine.run('xdotool', ['getactivewindow'])),
};

async function listWindows(pids: number[], machine: Machine): Promise<{ tool: Tool; all: Listed[] }> {
  try {
    return { tool: wmctrl, all: await wmctrl.list(pids, machine) };
  } catch (error) {
    return isMissing(error) ? { tool: xdotool, all: await xdotool.list(pids, machine) } : { tool: wmctrl, all: [] };
  }
}

async function windowOf(chain: ProcessChain, titles: string[], machine: Machine): Promise<Listed & { tool: Tool }> {
  const { WINDOWID, WAYLAND_DISPLAY } = await machine.variablesOf(chain[0].pid, ['WINDOWID', 'WAYLAND_DISPLAY']);
  const pids = chain.map(({ pid }) => pid);
  const { tool, all } = await listWindows(pids, machine);
  const owner = pids.find((pid) => all.some((window) => window.pid === pid));
  const own = all.filter(({ pid }) => pid === owner);
  if (own.length === 0) throw failure({ code: WAYLAND_DISPLAY ? 'wayland-raises-nothing' : 'no-window' });
  const [window] =
    [
      own,
      own.filter(({ id }) => id === Number(WINDOWID)),
      ...titles.map((wanted) => own.filter(({ title }) => title.includes(wanted))),
    ].find((matches) => matches.length === 1) ?? [];
  if (!window) throw failure({ code: 'windows-tied', count: own.length });
  return { ...window, tool };
}

export const x11: Desktop = {
  async raise(chains, titles, machine) {
    const found = await Promise.all(chains.map((chain) => windowOf(chain, titles, machine)));
    const { tool, id } = theOne(found, (window) => window.id);
    await tool.raise(id, machine);
    return 'window';
  },
  async isInFront(chain, machine) {
    // A title is a fair hint for a jump, but no ground for holding back an alert.
    const { tool, id } = await windowOf(chain, [], machine);
    return (await tool.active(machine)) === id;
  },
  titleOf: async (chain, machine) => (await windowOf(chain, [], machine)).title,
  openLink: (link, machine) => machine.run('xdg-open', [link]),
  showFolder: ({ program }, folder, machine) => machine.run(program, [folder]),
};
