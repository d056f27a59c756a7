import type { Host } from '../settings/settings.ts';
import { plainLine } from '../text.ts';
import { type Failure, WATCH_ARGUMENTS } from './link.ts';

export const USUAL_COMMAND = 'agent-island';
const SSH_ITSELF_FAILED = 255;
const NO_SUCH_COMMAND = 127;

const OPTIONS = [
  // Nobody is there to answer a question.
  'BatchMode=yes',
  'ConnectTimeout=15',
  'ServerAliveInterval=10',
  'ServerAliveCountMax=2',
  // What the user set up for a shell on that host must not ride on a link that is always open.
  'ClearAllForwardings=yes',
  'ForwardAgent=no',
  'ForwardX11=no',
  'PermitLocalCommand=no',
  'RemoteCommand=none',
  // It may use the user's shared connection, but ending it must never end theirs.
  'ControlMaster=no',
].flatMap((option) => ['-o', option]);

/** The arguments to try in turn. Version managers put Node on the PATH of a login shell only, which ssh does not start. */
export function sshAttempts({ name, command }: Host): string[][] {
  const watch = `${command} ${WATCH_ARGUMENTS}`;
  const commands = command === USUAL_COMMAND ? [watch, `"$SHELL" -l -i -c '${watch}'`] : [watch];
  return commands.map((remote) => ['-T', ...OPTIONS, '--', name, remote]);
}

export function sshFailure({ name, command }: Host, status: number | null, complaint: string): Failure {
  const refused = (message: string): Failure => ({ kind: 'refused', message });
  const lastLine = plainLine(complaint.trim().split('\n').at(-1) ?? '');
  if (status === SSH_ITSELF_FAILED) {
    if (/IDENTIFICATION HAS CHANGED|host key .* has changed/i.test(complaint))
      return refused(`Its host key has changed. Run “ssh ${name}” in a terminal to see the warning.`);
    if (/Host key verification failed/.test(complaint))
      return refused(`Its host key is unknown. Run “ssh ${name}” once in a terminal, and check the key there.`);
    if (/Permission denied \(|Too many authentication failures/.test(complaint))
      return refused(`It refused your key. “ssh ${name}” must work with no prompt: add the key to ssh-agent.`);
  } else if (status === NO_SUCH_COMMAND || /is not recognized as|Unknown command/.test(complaint)) {
    const message = `“${command}” or Node was not found there. Install it, or give the host a full command.`;
    return { kind: 'no-command', message };
  }
  return { kind: 'lost', message: lastLine || 'The connection closed.' };
}
