import type { Plain } from './message.ts';

export interface PlatformMessages {
  'program-missing': { program: string };
  'program-silent': { program: string };
  'program-failed': { program: string };
  'app-cannot-start': Plain;
  'command-installed': { path: string };
  'command-installed-off-path': { folder: string };
  'command-name-taken': { path: string };
  'login-item-needs-installed-app': Plain;
  'login-item-needs-approval': Plain;
  'login-item-not-in-demo': Plain;
  'shortcut-not-keys': { keys: string };
  'shortcut-taken': { keys: string };
  'no-sound-player': { tried: string[] };
}
