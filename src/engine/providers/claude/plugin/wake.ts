import { asText, type Fields } from '../../../../core/json.ts';
import type { RegistryEntry } from '../../../../core/providers/claude/registry.ts';
import type { Session, Source } from '../../../../core/snapshot.ts';
import { SECOND } from '../../../../core/time.ts';
import { isRunning } from '../../../../system/processes/processes.ts';
import { waitFor } from '../../../../system/wait-for.ts';
import type { HookHelp } from '../../answerer.ts';
import { installedAt } from './install.ts';
import {
  awaitLetter,
  cliOf,
  entryIn,
  type Hook,
  handOver,
  hooksOf,
  isAnnounced,
  registryFile,
  withdraw,
} from './mailbox.ts';

const LOOK_EVERY = 2 * SECOND;
/** A weekly limit's menu opens a moment after the CLI has come to rest. */
const MENU_OPENS_WITHIN = 2 * SECOND;
/** On a busy machine, a turn that fails at once may be shown as busy only after its hook has started. */
const STATUS_LAG = 5 * SECOND;

const wakeHooksOf = (sessionId: string): Hook[] => hooksOf(sessionId).filter(({ asked }) => !asked);

const waitingHookOf = ({ id, pid }: Pick<Session, 'id' | 'pid'>): Hook | undefined =>
  wakeHooksOf(id).findLast((hook) => (pid ?? hook.cliPid) === hook.cliPid && isRunning(hook.pid) && cliOf(hook));

/** Behind an open menu a message would wait, and run whenever the menu is closed. */
const isIdle = (cli: RegistryEntry | null): boolean => cli?.status === 'idle' && !cli.dialogOpen;

function isAtRest(hook: Hook): boolean {
  const cli = cliOf(hook);
  return isIdle(cli) && Math.abs(Date.now() - (cli?.statusSince ?? 0)) >= MENU_OPENS_WITHIN;
}

/** Whether a hook of the plugin waits in that session now. */
export const canWake = (session: Pick<Session, 'id' | 'pid'>): boolean => waitingHookOf(session) !== undefined;

/** Whether a hook will wait in that session if a limit or an error stops it. A CLI loads plugins when it starts. */
export function willWake(session: Pick<Session, 'id' | 'pid'>, { root }: Source): boolean {
  const startedAt = entryIn(registryFile(root, session.pid ?? 0))?.runningAt ?? 0;
  return canWake(session) || (installedAt(root) ?? Infinity) < startedAt;
}

/** Starts a turn in an open session. False if the message was not handed over, and then it never will be. */
export async function wake(session: Pick<Session, 'id' | 'pid' | 'autoContinue'>, message: string): Promise<boolean> {
  const hook = waitingHookOf(session);
  // Waking does not disarm the CLI's own continue, which would then run a second turn.
  if (!hook || session.autoContinue === 'armed') return false;
  await waitFor(() => isAtRest(hook) || !isIdle(cliOf(hook)), MENU_OPENS_WITHIN);
  return isAtRest(hook) && handOver(hook, { message });
}

/** `Stop` and `StopFailure`. Gives the message to wake the session with, or nothing. */
export async function awaitWaking(
  self: Hook,
  event: Fields,
  isInstalled: () => boolean,
  help: HookHelp,
): Promise<string> {
  // Each turn's end starts another hook, and the CLI would let them all live on.
  for (const earlier of wakeHooksOf(self.sessionId)) {
    if (earlier.cliPid === self.cliPid && earlier.startedAt < self.startedAt) withdraw(earlier);
  }
  let isStopped = event.hook_event_name === 'StopFailure';
  const isNeeded = async (): Promise<boolean> => isStopped || help.hasTrigger(self.sessionId);
  if (!(await isNeeded())) return '';

  const state = async (): Promise<'open' | 'paused' | 'over'> => {
    const cli = cliOf(self);
    // An entry that is being rewritten cannot be read, and a hook that left for that would never come back.
    const hasLeft = !isRunning(self.cliPid) || (entryIn(self.registry) ?? self).sessionId !== self.sessionId;
    if (cli?.status === 'busy' && (cli.statusSince ?? 0) > self.startedAt + STATUS_LAG) isStopped = false;
    const hasSuccessor = wakeHooksOf(self.sessionId).some(
      ({ cliPid, startedAt }) => cliPid === self.cliPid && startedAt > self.startedAt,
    );
    if (hasLeft || hasSuccessor || !isAnnounced(self) || !isInstalled() || !(await isNeeded())) return 'over';
    return isAtRest(self) ? 'open' : 'paused';
  };
  return asText((await awaitLetter(self, state, LOOK_EVERY))?.message) ?? '';
}
