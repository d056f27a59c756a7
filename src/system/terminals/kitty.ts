import { asFields, asList, asNumber, asText, type Fields } from '../../core/json.ts';
import { failure } from '../../core/messages/message.ts';
import { KEY_CODES, noSuchTab, type Terminal } from './terminal.ts';

const within = (fields: Fields, name: string): Fields[] => asList(fields[name]).map(asFields);

/** Every pane. Some releases mark the active pane of each tab as focused, so its tab and window must agree. */
const panesIn = (listing: string): { id: unknown; pid: number; title: string; isInFront: boolean }[] =>
  asList(JSON.parse(listing))
    .map(asFields)
    .flatMap((window) =>
      within(window, 'tabs').flatMap((tab) =>
        within(tab, 'windows').map((pane) => ({
          id: pane.id,
          pid: asNumber(pane.pid) ?? 0,
          title: asText(pane.title) ?? '',
          isInFront: [window, tab, pane].every((level) => level.is_focused === true),
        })),
      ),
    );

export const kitty: Terminal = {
  name: 'kitty',
  owner: /^(\S*\/)?kitty( |$)|\/kitty\.app\/Contents\/MacOS\/kitty( |$)/,
  async find({ owner, pid, tty }, machine) {
    const { KITTY_LISTEN_ON: socket } = await machine.variablesOf(pid, ['KITTY_LISTEN_ON']);
    if (!socket) throw failure({ code: 'kitty-control-off' });
    const run = (args: string[], input?: string): Promise<string> =>
      machine.run('kitty', ['@', '--to', socket, ...args], { beside: owner, input });

    const panes = panesIn(await run(['ls']));
    const shells = await Promise.all(panes.map((pane) => machine.process(pane.pid)));
    const found = panes.find((_, index) => shells[index]?.tty === tty);
    if (!found) throw noSuchTab(kitty.name);
    const target = ['--match', `id:${found.id}`];
    // As an argument, the text would have its backslashes read as escapes.
    const type = async (text: string): Promise<void> => void (await run(['send-text', ...target, '--stdin'], text));
    return {
      select: () => run(['focus-window', ...target]).then(() => 'nothing'),
      selected: async () => (found.isInFront ? 'nothing' : null),
      title: async () => found.title,
      pane: { read: () => run(['get-text', ...target, '--ansi']), type, press: (key) => type(KEY_CODES[key]) },
    };
  },
};
