import type { ProviderId } from '../snapshot.ts';
import type { Message, Plain } from './message.ts';

export interface AppMessages {
  phone: Plain;
  'push-not-delivered': { cause: Message };
  'push-test-failed': { cause: Message };
  'push-no-address': Plain;
  'push-connection-refused': Plain;
  'push-name-not-found': Plain;
  'push-lookup-failed': Plain;
  'push-timed-out': Plain;
  'push-unreachable': Plain;
  'push-redirected': Plain;
  'push-not-secure': { errno: string };
  'push-server-failing': { status: number };
  'push-token-refused': { status: number };
  'push-refused': { status: number };
  'usage-running-out': { provider: ProviderId; account: string | null };
  'usage-pace': { minutes: number; usedPercent: number; runsOutAt: number; resetsAt: number; now: number };
  'app-part': { part: 'alerts' | 'sound' | 'shortcut' | 'launch-at-login' };
  'intent-refused': Plain;
  'session-not-listed': Plain;
  'resume-would-fork': Plain;
  'cannot-reopen': Plain;
  'resume-command-copied': Plain;
  'copied-instead-of-jump': { cause: Message };
  'folder-not-here': Plain;
}
