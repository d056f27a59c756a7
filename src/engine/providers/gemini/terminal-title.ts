import { thisMachine } from '../../../system/terminals/machine.ts';

/** Whether the CLI's title says that it waits for the user. Only tmux can be asked without a permission dialog. */
export async function titleAsks(pid: number): Promise<boolean | null> {
  const machine = thisMachine(AbortSignal.timeout(5000));
  const { TMUX, TMUX_PANE } = await machine.variablesOf(pid, ['TMUX', 'TMUX_PANE']);
  if (!TMUX || !TMUX_PANE) return null;
  const args = ['-u', '-S', TMUX.replace(/,\d+,-?\d+$/, ''), 'display-message', '-p', '-t', TMUX_PANE, '#{pane_title}'];
  const server = await machine.process(Number(TMUX.split(',').at(-2)));
  return machine.run('tmux', args, { beside: server }).then(
    (title) => title.startsWith('✋'),
    () => null,
  );
}
