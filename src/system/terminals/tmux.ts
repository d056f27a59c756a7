import { commandText } from '../../core/command-text.ts';
import { failure } from '../../core/messages/message.ts';
import { noSuchTab, type Terminal } from './terminal.ts';

/** In a mode keys are commands, and a synchronized pane repeats them in its neighbours. */
const KEYS_GO_ASTRAY = '#{||:#{pane_in_mode},#{pane_synchronized}}';
const IS_SCROLLED = '#{==:#{pane_mode},copy-mode}';

const rowsOf = (output: string): string[][] =>
  output
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' '));

export const tmux: Terminal = {
  name: 'tmux',
  owner: /^(\S*\/)?tmux\b/,
  async find({ owner, pid, tty }, machine) {
    const socket = (await machine.variablesOf(pid, ['TMUX'])).TMUX?.replace(/,\d+,-?\d+$/, '');
    const server = socket ? ['-S', socket] : [];
    const run = (...args: string[]): Promise<string> =>
      machine.run('tmux', ['-u', ...server, ...args], { beside: owner });

    // A window can be linked into several sessions, which lists its panes once for each.
    const places = rowsOf(await run('list-panes', '-a', '-F', '#{pane_tty} #{pane_id} #{session_id} #{window_id}'))
      .filter(([paneTty]) => paneTty === tty)
      .map(([, pane = '', session = '', window = '']) => ({ pane, session, window }));
    const [first] = places;
    if (!first) throw noSuchTab(tmux.name);
    const { pane } = first;

    const clients = async (): Promise<{ pid: number; name: string; session: string; pane: string }[]> =>
      rowsOf(
        await run('list-clients', '-F', '#{client_activity} #{client_pid} #{client_name} #{session_id} #{pane_id}'),
      )
        .sort(([a], [b]) => Number(b) - Number(a))
        .map(([, pid, name = '', session = '', pane = '']) => ({ pid: Number(pid), name, session, pane }));
    const holds = async (format: string): Promise<boolean> =>
      (await run('display-message', '-p', '-t', pane, format)).trim() !== '0';
    const send = async (...keys: string[]): Promise<void> => {
      if (await holds(KEYS_GO_ASTRAY)) throw failure({ code: 'tmux-takes-no-keys' });
      await run('send-keys', '-t', pane, ...keys);
    };

    return {
      async select() {
        const all = await clients();
        const client = all.find((each) => places.some(({ session }) => session === each.session)) ?? all[0];
        const { session, window } = places.find((place) => place.session === client?.session) ?? first;
        await run('select-window', '-t', `${session}:${window}`, ';', 'select-pane', '-t', pane);
        if (!client) {
          const command = commandText({ program: 'tmux', args: [...server, 'attach', '-t', pane], cwd: null, env: {} });
          throw failure({ code: 'tmux-detached', command });
        }
        if (client.session !== session) await run('switch-client', '-c', client.name, '-t', session);
        return { client: client.pid };
      },
      async selected() {
        const client = (await clients()).find((each) => each.pane === pane);
        return client ? { client: client.pid } : null;
      },
      title: () => run('display-message', '-p', '-t', pane, '#{pane_title}'),
      pane: {
        // A pane that is scrolled up still gives its program's own screen.
        read: async () =>
          (await holds(`#{?${IS_SCROLLED},#{pane_synchronized},${KEYS_GO_ASTRAY}}`))
            ? ''
            : run('capture-pane', '-p', '-e', '-t', pane),
        async scrollToEnd() {
          if (await holds(IS_SCROLLED)) await run('send-keys', '-t', pane, '-X', 'cancel');
        },
        // tmux takes a semicolon at the end of any argument for the end of the command.
        type: (text) => send('-l', '--', text.replace(/;$/, '\\;')),
        press: (key) => send(key),
      },
    };
  },
};
