import { failure } from '../../core/messages/message.ts';
import { sshAttempts, sshFailure } from '../../core/remote/ssh.ts';
import type { Host, Settings } from '../../core/settings/settings.ts';
import type { Session } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import { type RunFailure, run } from '../../system/run.ts';
import { shellVariables } from '../../system/shell/shell-variables.ts';

const TIME_LIMIT = 40 * SECOND;

/** The user's key agent and proxy programs are often known only to their shell. */
export async function sshEnvironment(): Promise<NodeJS.ProcessEnv> {
  const shell = await shellVariables();
  return shell.PATH ? { ...process.env, ...shell, PATH: `${process.env.PATH}:${shell.PATH}` } : process.env;
}

export const hostOf = ({ hosts }: Settings, { host }: Session): Host | undefined =>
  hosts.find(({ name }) => name === host);

/** The `uid` that a host's session has on that host. */
export const uidOnHost = ({ uid, host }: Session): string => uid.slice(`${host}/`.length);

/**
 * Runs `agent-island` on a host, and gives what it printed, also when it exits with 1.
 * An unknown shell reads `args`, so they must be plain words. Anything else goes in `input`.
 */
export async function runOnHost(host: Host, args: string[], input: string): Promise<string> {
  const options = { env: await sshEnvironment(), input, okStatus: 1, timeLimit: TIME_LIMIT };
  const attempts = sshAttempts(host, args);
  for (;;) {
    try {
      return await run('ssh', attempts.shift() as string[], options);
    } catch (error) {
      const { code, complaint } = error as RunFailure;
      if (typeof code !== 'number') throw error;
      const { kind, message } = sshFailure(host, code, complaint);
      // Only a command that was never found is sure to have done nothing.
      if (kind !== 'no-command' || attempts.length === 0) throw failure(message);
    }
  }
}
