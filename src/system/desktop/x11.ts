import { isMissing } from '../files.ts';
import type { Machine } from '../terminals/machine.ts';
import { type Desktop, NO_WINDOW } from './desktop.ts';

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
        .catch((error: unknown) => (isMissing(error) ? Promise.reject(new Error('it takes wmctrl or xdotool')) : ''));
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

export const x11: Desktop = {
  async windowOf(chain, titles, machine) {
    const { WINDOWID, WAYLAND_DISPLAY } = await machine.variablesOf(chain[0].pid, ['WINDOWID', 'WAYLAND_DISPLAY']);
    const pids = chain.map(({ pid }) => pid);
    const { tool, all } = await listWindows(pids, machine);
    const owner = pids.find((pid) => all.some((window) => window.pid === pid));
    const own = all.filter(({ pid }) => pid === owner);
    if (own.length === 0) throw new Error(WAYLAND_DISPLAY ? 'Wayland lets no app bring another forward' : NO_WINDOW);
    const [window] =
      [
        own,
        own.filter(({ id }) => id === Number(WINDOWID)),
        ...titles.map((wanted) => own.filter(({ title }) => title.includes(wanted))),
      ].find((matches) => matches.length === 1) ?? [];
    if (!window) throw new Error(`it is in one of ${own.length} windows that cannot be told apart`);
    return {
      id: String(window.id),
      extent: 'window',
      raise: async () => void (await tool.raise(window.id, machine)),
      isInFront: async () => (await tool.active(machine)) === window.id,
    };
  },
  openLink: (link, machine) => machine.run('xdg-open', [link]),
  showFolder: ({ program }, folder, machine) => machine.run(program, [folder]),
};
