import { asFields, asList, asText, type Fields } from '../../core/json.ts';
import { KEY_CODES, noSuchTab, type Terminal } from './terminal.ts';

export const wezterm: Terminal = {
  name: 'WezTerm',
  owner: /(^|\/)wezterm-(gui|mux-server)( |$)/,
  async find({ owner, pid, tty }, machine) {
    const env = await machine.variablesOf(pid, ['WEZTERM_UNIX_SOCKET']);
    const run = (args: string[], input?: string): Promise<string> =>
      machine.run('wezterm', ['cli', '--no-auto-start', ...args], { beside: owner, env, input });
    const list = async (what: string): Promise<Fields[]> =>
      asList(JSON.parse(await run([what, '--format', 'json']))).map(asFields);

    const found = (await list('list')).find((pane) => pane.tty_name === tty);
    if (!found) throw noSuchTab(wezterm.name);
    const id = found.pane_id;
    const target = ['--pane-id', String(id)];
    const type = async (text: string): Promise<void> => void (await run(['send-text', ...target, '--no-paste'], text));
    return {
      select: () => run(['activate-pane', ...target]).then(() => 'window'),
      selected: async () =>
        (await list('list-clients')).some((client) => client.focused_pane_id === id) ? 'window' : null,
      title: async () => asText(found.title) ?? '',
      pane: { read: () => run(['get-text', ...target, '--escapes']), type, press: (key) => type(KEY_CODES[key]) },
    };
  },
};
