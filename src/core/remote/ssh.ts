import { foreign, type Message } from '../messages/message.ts';
import type { Host } from '../settings/settings.ts';
import { plainLine } from '../text.ts';
import type { Failure } from './link.ts';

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
export function sshAttempts({ name, command }: Host, args: string[]): string[][] {
  const odd = args.find((word) => !/^[\w.:=/-]+$/.test(word));
  if (odd !== undefined) throw new TypeError(`Not a plain word: ${odd}`);
  const line = [command, ...args].join(' ');
  const commands = command === USUAL_COMMAND ? [line, `"$SHELL" -l -i -c '${line}'`] : [line];
  return commands.map((remote) => ['-T', ...OPTIONS, '--', name, remote]);
}

export function sshFailure({ name, command }: Host, status: number | null, complaint: string): Failure {
  const refused = (message: Message): Failure => ({ kind: 'refused', message });
  const lastLine = plainLine(complaint.trim().split('\n').at(-1) ?? '');
  if (status === SSH_ITSELF_FAILED) {
    if (/IDENTIFICATION HAS CHANGED|host key .* has changed/i.test(complaint))
      return refused({ code: 'host-key-changed', host: name });
    if (/Host key verification failed/.test(complaint)) return refused({ code: 'host-key-unknown', host: name });
    if (/Permission denied \(|Too many authentication failures/.test(complaint))
      return refused({ code: 'host-refused-key', host: name });
  } else if (status === NO_SUCH_COMMAND || /is not recognized as|Unknown command/.test(complaint)) {
    return { kind: 'no-command', message: { code: 'host-lacks-command', command } };
  }
  return { kind: 'lost', message: lastLine ? foreign(lastLine) : { code: 'connection-closed' } };
}
