import type { Message, Plain, SystemError } from './message.ts';

export interface CommonMessages {
  foreign: { text: string };
  'system-error': { errno: SystemError };
  'not-a-regular-file': Plain;
  'file-too-large': { megabytes: number };
  'cannot-read': { cause: Message };
  'cannot-write': { path: string; cause: Message };
  'lines-skipped': { count: number };
  'cannot-follow': { cause: Message };
  'too-many-sessions': { most: number };
  'out-of-watches': Plain;
  'monitor-stopped': { cause: Message };
  'service-failed': { cause: Message };
  'app-name': Plain;
}
