import type { Session } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import { type Machine, thisMachine } from '../../system/terminals/machine.ts';
import { chainAt, type ProcessChain } from '../../system/terminals/process-chain.ts';
import { MOST_NESTED, terminalAround } from '../../system/terminals/terminals.ts';
import { candidatesOf, checkTitles, desktopOf } from './terminals-of.ts';

/** An alert waits for the answer. On macOS it takes `ps` and one or two runs of `osascript`. */
const TIME_LIMIT = SECOND;

async function isShown(chain: ProcessChain, session: Session, machine: Machine, depth = 0): Promise<boolean> {
  const terminal = depth < MOST_NESTED ? terminalAround(chain, session.cwd, machine) : null;
  const outside = terminal?.isDirect ? await (await terminal.findTab()).selected() : null;
  if (outside === null || outside === 'nothing') return outside !== null;
  if (outside === 'window') return desktopOf(machine).isInFront(chain, machine);
  const client = 'client' in outside ? await chainAt(outside.client, machine) : null;
  return client !== null && isShown(client, session, machine, depth + 1);
}

async function hasFocus(session: Session, machine: Machine): Promise<boolean> {
  const candidates = await candidatesOf(session, machine);
  const shown = await Promise.all(candidates.map(({ chain }) => isShown(chain, session, machine).catch(() => false)));
  const inFront = candidates.filter((_, index) => shown[index]);
  return (await checkTitles(inFront, session, machine)).some(({ doubt }) => doubt === null);
}

/** Nothing here changes anything, so sessions in one terminal can share its answers. */
function askingOnce(machine: Machine): Machine {
  const answers = new Map<string, Promise<string>>();
  return {
    ...machine,
    run(program, args, options) {
      const question = JSON.stringify([program, args, options?.env]);
      const answer = answers.get(question) ?? machine.run(program, args, options);
      answers.set(question, answer);
      return answer;
    },
  };
}

/** Those whose own tab is known, within a moment, to have the user's focus. Asks for no permission. */
export async function inFrontOf(sessions: Session[], given?: Machine): Promise<Session[]> {
  const signal = AbortSignal.timeout(TIME_LIMIT);
  const machine = askingOnce(given ?? thisMachine(signal));
  // No terminal on Windows names its selected tab, and reading the process table there is slow.
  if (machine.platform === 'win32') return [];
  const lateness = new Promise<boolean>((resolve) => signal.addEventListener('abort', () => resolve(false)));
  const answers = await Promise.all(
    sessions.map(
      (session) =>
        session.surface === 'terminal' && Promise.race([hasFocus(session, machine).catch(() => false), lateness]),
    ),
  );
  return sessions.filter((_, index) => answers[index]);
}

export const isInFront = async (session: Session, machine?: Machine): Promise<boolean> =>
  (await inFrontOf([session], machine)).length > 0;
