import type { Message, Plain } from '../messages/message.ts';
import type { Problem, ProviderId } from '../snapshot.ts';

/** All that `doctor` can find, with the parameters of each. */
export interface Facts {
  // One agent's folder.
  'agents-not-found': { providers: ProviderId[] };
  folder: { root: string };
  'no-folder': { root: string; variable: string };
  transcripts: { count: number };
  'unknown-records': { count: number; types: string[] };
  'open-sessions': { count: number };
  'no-live-signals': { folder: string };
  'sessions-elsewhere': { count: number };
  'agent-daemon-answers': Plain;
  'agent-daemon-silent': Plain;
  'source-fault': Problem;
  cli: { version: string; file: string };
  'no-cli': Plain;
  'cli-without-version': { file: string };
  'cli-too-old': { version: string; oldest: string };
  // This machine.
  'data-folder': { folder: string };
  'data-folder-unwritable': { folder: string; cause: Message };
  'file-events': Plain;
  'no-file-events': Plain;
  'process-look-ups': Plain;
  'no-process-look-ups': Plain;
  'settings-fault': Problem;
  'settings-set-aside': Problem;
  // The desktop.
  'no-display': Plain;
  electron: Plain;
  'no-electron': Plain;
  'notification-server': Plain;
  'no-notification-server': Plain;
  'tray-host': Plain;
  'no-tray-host': Plain;
  'desktop-untried': Plain;
  // What `doctor --desktop` tries.
  'trial-failed': { cause: Message };
  signed: { signer: string };
  'signed-ad-hoc': Plain;
  unsigned: Plain;
  'signature-broken': { cause: Message };
  'tray-bounds': { x: number; y: number; width: number; height: number };
  'no-tray-bounds': Plain;
  'tray-off-screen': Plain;
  'notification-shown': Plain;
  'notification-failed': { cause: Message };
  'notification-unconfirmed': Plain;
  'sound-played': Plain;
  'sound-failed': { cause: Message };
  notch: { width: number; height: number };
  'no-notch': Plain;
  'terminal-allowed': { name: string };
  'terminal-refused': { name: string };
  'terminal-failed': { name: string; cause: Message };
  'terminal-closed': { name: string };
  'timer-drift': { milliseconds: number };
  'animation-cost': { percent: number };
  // Triggers and pushes.
  'no-triggers': Plain;
  trigger: { id: string; status: Message | string; warnings: (Message | string)[] };
  'trigger-failed': { id: string; status: Message | string };
  'triggers-unreadable': { cause: Message };
  'pushes-on': Plain;
  'pushes-off': Plain;
  hosts: { count: number };
  leader: { pid: number };
  'no-leader': Plain;
  /** Anything else, in the catalogue's words. */
  told: { message: Message | string; advice?: Message | string };
}

export type Fact = { [Code in keyof Facts]: { code: Code } & Facts[Code] }[keyof Facts];

/** `note` is worth knowing; `problem` keeps something from working. */
export interface Finding {
  level: 'ok' | 'note' | 'problem';
  fact: Fact;
}

export const ok = (fact: Fact): Finding => ({ level: 'ok', fact });
export const note = (fact: Fact): Finding => ({ level: 'note', fact });
export const problem = (fact: Fact): Finding => ({ level: 'problem', fact });
