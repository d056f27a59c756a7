import type { RemoteMessages } from '../../../core/messages/remote.ts';
import type { Format, Sentences } from '../format.ts';

export default ({ say, count, number }: Format) => ({
  connecting: 'Connecting…',
  connected: (sessions: number) => count(sessions, { one: 'Connected · # session', other: 'Connected · # sessions' }),
  messages: {
    disconnected: ({ cause }) => `Disconnected. ${say(cause)}`,
    'host-key-changed': ({ host }) => `Its host key has changed. Run “ssh ${host}” in a terminal to see the warning.`,
    'host-key-unknown': ({ host }) =>
      `Its host key is unknown. Run “ssh ${host}” once in a terminal, and check the key there.`,
    'host-refused-key': ({ host }) =>
      `It refused your key. “ssh ${host}” must work with no prompt: add the key to ssh-agent.`,
    'host-lacks-command': ({ command }) =>
      `“${command}” or Node was not found there. Install it, or give the host a full command.`,
    'connection-closed': () => 'The connection closed.',
    'host-silent': () => 'It stopped answering.',
    'host-floods': ({ megabytes }) => `It sent over ${number(megabytes)} MB without a valid snapshot.`,
    'was-asleep': () => 'This computer was asleep.',
    'host-sessions-skipped': (skipped) =>
      count(skipped.count, {
        one: `Skipped # session: not understood by this release, or past the first ${number(skipped.most)}`,
        other: `Skipped # sessions: not understood by this release, or past the first ${number(skipped.most)}`,
      }),
    'host-not-in-settings': ({ host }) => `${host} is not one of your SSH hosts.`,
    'wsl-link-closed': () => 'The link through wsl.exe closed.',
    'wsl-stopped': () => 'It has stopped.',
    'wsl-unreadable': ({ cause }) => `Its files cannot be read: ${say(cause)}`,
    'wsl-files-only': () => 'Read from its files. Install agent-island in it for exact states and triggers.',
    'read-from-files': () => 'Read from files: an exit or a request can go unseen',
  } satisfies Sentences<RemoteMessages>,
});
