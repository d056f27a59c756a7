import type { Message, Plain } from './message.ts';

export interface RemoteMessages {
  disconnected: { cause: Message };
  'host-key-changed': { host: string };
  'host-key-unknown': { host: string };
  'host-refused-key': { host: string };
  'host-lacks-command': { command: string };
  'connection-closed': Plain;
  'host-silent': Plain;
  'host-floods': { megabytes: number };
  'was-asleep': Plain;
  'host-sessions-skipped': { count: number; most: number };
  'host-not-in-settings': { host: string };
  'wsl-link-closed': Plain;
  'wsl-stopped': Plain;
  'wsl-unreadable': { cause: Message };
  'wsl-files-only': Plain;
  'read-from-files': Plain;
}
