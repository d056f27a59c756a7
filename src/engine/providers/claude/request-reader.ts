import { firstOf, wholeRequest, withObstacle } from '../../../core/answers/request.ts';
import type { Obstacle } from '../../../core/messages/answers.ts';
import type { RegistryEntry } from '../../../core/providers/claude/registry.ts';
import type { Request, Session, Source } from '../../../core/snapshot.ts';
import type { Asked } from '../../../core/state/events.ts';
import { SECOND } from '../../../core/time.ts';
import { isRunning } from '../../../system/processes/processes.ts';
import { waitFor } from '../../../system/wait-for.ts';
import { leaderPid, leaderSince } from '../../leader.ts';
import type { RequestReader } from '../answerer.ts';
import { isInstalled } from './plugin/install.ts';
import {
  cliOf,
  entryIn,
  type Hook,
  hooksOf,
  mailboxSignature,
  PROMPT_LAG,
  registryFile,
  sweep,
  waitOf,
  watchMailbox,
} from './plugin/mailbox.ts';

/** The registry tells of a prompt a moment before the terminal has drawn it. */
const PANE_READS = [0, 60, 150, 400, 1000];

export type AskingHook = Hook & Required<Pick<Hook, 'asked'>>;

/** The hooks whose request the terminal is asking now, oldest first. */
export function askingHooksOf({ id, pid }: Session): AskingHook[] {
  const hooks = hooksOf(id).filter((hook): hook is AskingHook => !!hook.asked && (pid ?? hook.cliPid) === hook.cliPid);
  const began = hooks[0] ? waitOf(cliOf(hooks[0])) : null;
  if (began === null) return [];
  const waiting = hooks.filter((hook) => hook.asked.waitBegan === began && isRunning(hook.pid));
  if (waiting.length > 0) return waiting;
  // A hook that left cannot say when its request is answered, so of two it is not known which one is asked.
  const left = hooks.filter((hook) => hook.asked.waitBegan === null && hook.startedAt > began - PROMPT_LAG);
  return left.length === 1 && left.every(({ startedAt }) => startedAt < began + PROMPT_LAG) ? left : [];
}

async function askedInPane(session: Session): Promise<Asked | null> {
  const [{ chainAt }, { paneOf }, { thisMachine }, { requestOnScreen }, { setTimeout: delay }] = await Promise.all([
    import('../../../system/terminals/process-chain.ts'),
    import('../../../system/terminals/terminals.ts'),
    import('../../../system/terminals/machine.ts'),
    import('../../../core/providers/claude/request-on-screen.ts'),
    import('node:timers/promises'),
  ]);
  // With a time limit, the machine shows no permission dialog.
  const machine = thisMachine(AbortSignal.timeout(3 * SECOND));
  const chain = session.pid === null ? null : await chainAt(session.pid, machine);
  const pane = chain && (await paneOf(chain, session.cwd, machine));
  for (const pause of pane ? PANE_READS : []) {
    await delay(pause);
    const asked = requestOnScreen((await pane?.read()) ?? '');
    if (asked || Date.now() - Date.parse(session.since) > PROMPT_LAG) return asked;
  }
  return null;
}

/** What can be shown of a request that no hook has. */
async function withoutHook(session: Session, obstacle: Obstacle): Promise<Request | null> {
  const { request } = session;
  if (!request) return null;
  const asked = request.text === null ? await askedInPane(session).catch(() => null) : null;
  return asked ? wholeRequest(request.id, asked, obstacle) : withObstacle(request, obstacle);
}

export function openRequests({ root }: Source, changed: () => void): RequestReader {
  const waiting = new Set<string>();
  const hadHook = new Set<string>();
  let stop: (() => void) | undefined;
  const signature = (): string => `${isInstalled(root)} ${leaderPid()} ${mailboxSignature()}`;
  function watch(): () => void {
    let known = signature();
    const check = (): void => {
      const before = known;
      known = signature();
      if (known !== before) changed();
    };
    if (isInstalled(root)) return watchMailbox(check, SECOND);
    const timer = setInterval(check, SECOND);
    return () => clearInterval(timer);
  }
  const close = (): void => {
    stop?.();
    stop = undefined;
  };
  let isClosed = false;
  return {
    async requestOf(session, askers) {
      if (isClosed) return null;
      waiting.add(session.id);
      stop ??= watch();
      if (!isInstalled(root)) return withoutHook(session, 'needs-plugin');
      const isServed = leaderPid() !== null;
      const asked = (): Request | null => firstOf(askingHooksOf(session).map((hook) => hook.asked.request));
      const cli = (): RegistryEntry | null => entryIn(registryFile(root, session.pid ?? 0));
      const isAnswered = (): boolean => ['busy', 'idle'].includes(cli()?.status ?? '');
      // A hook takes a moment to start, and one that has just passed on an answer leaves a moment before the prompt closes.
      const untilStarted = Math.min((waitOf(cli()) ?? 0) + PROMPT_LAG - Date.now(), PROMPT_LAG);
      const patience = Math.max(untilStarted, hadHook.delete(session.id) ? SECOND : 0);
      const found = await waitFor(() => asked() ?? isAnswered(), isServed ? patience : 0);
      if (found === true) return null;
      if (found) {
        hadHook.add(session.id);
        return found;
      }
      const isSubagents = askers.slice(1).some(({ reading }) => reading?.turn?.calls.length);
      const wasServed = isServed && leaderSince() < Date.parse(session.since);
      return withoutHook(session, !wasServed ? 'needs-app' : isSubagents ? 'must-not-wait' : 'needs-reload');
    },
    release(id) {
      waiting.delete(id);
      hadHook.delete(id);
      if (waiting.size === 0) close();
      sweep();
    },
    close() {
      isClosed = true;
      close();
    },
  };
}
