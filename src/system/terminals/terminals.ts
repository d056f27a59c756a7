import { failure } from '../../core/messages/message.ts';
import { appleTerminal } from './apple-terminal.ts';
import { ghostty } from './ghostty.ts';
import { iterm } from './iterm.ts';
import { kitty } from './kitty.ts';
import type { Machine } from './machine.ts';
import type { ProcessChain } from './process-chain.ts';
import { tabless } from './tabless.ts';
import type { Pane, Tab } from './terminal.ts';
import { tmux } from './tmux.ts';
import { warp } from './warp.ts';
import { wezterm } from './wezterm.ts';

const TERMINALS = [tmux, iterm, appleTerminal, ghostty, wezterm, kitty, warp, tabless];

export const SCRIPTED_TERMINALS = TERMINALS.flatMap(({ name, bundleId }) => (bundleId ? [{ name, bundleId }] : []));

/** How many terminals deep to follow. A multiplexer can be attached to itself. */
export const MOST_NESTED = 4;

interface HostTerminal {
  name: string;
  /** False when some other program with a tty of its own, such as an editor, lies between the tab and the chain. */
  isDirect: boolean;
  findTab(): Promise<Tab>;
}

/** The nearest terminal around a chain whose tabs can be told apart. */
export function terminalAround(chain: ProcessChain, cwd: string | null, machine: Machine): HostTerminal | null {
  for (const [index, owner] of chain.entries()) {
    const tty = chain[index - 1]?.tty;
    const terminal = TERMINALS.find((each) => each.owner.test(owner.command));
    // A process with no tty belongs to an app that was only started from the terminals further up.
    if (index > 0 && !tty) return null;
    if (!terminal || !tty) continue;
    const findTab = (): Promise<Tab> => terminal.find({ owner, pid: chain[0].pid, tty, cwd }, machine);
    return { name: terminal.name, isDirect: tty === chain[0].tty, findTab };
  }
  return null;
}

/** The screen and keyboard of a process, where its terminal offers them and the tty is its own. */
export async function paneOf(chain: ProcessChain, cwd: string | null, machine: Machine): Promise<Pane | null> {
  const terminal = terminalAround(chain, cwd, machine);
  const pane = terminal?.isDirect ? (await terminal.findTab().catch(() => null))?.pane : null;
  if (!pane) return null;
  return {
    ...pane,
    async type(text) {
      if (/\p{Cc}/u.test(text)) throw failure({ code: 'cannot-type-control' });
      await pane.type(text);
    },
  };
}
