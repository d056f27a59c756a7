import type { CommonMessages } from '../../../core/messages/common.ts';
import type { SystemError } from '../../../core/messages/message.ts';
import type { Format, Sentences } from '../format.ts';

const SYSTEM_ERRORS: Record<SystemError, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ELOOP: 'its links form a loop',
  ENOTDIR: 'it is not a folder',
  ENOENT: 'it does not exist',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
};

export default ({ say, count, number }: Format) => ({
  messages: {
    foreign: ({ text }) => text,
    'system-error': ({ errno }) => SYSTEM_ERRORS[errno],
    'not-a-regular-file': () => 'it is not a regular file',
    'file-too-large': ({ megabytes }) => `it is over the limit of ${number(megabytes)} MB`,
    'cannot-read': ({ cause }) => `Cannot be read: ${say(cause)}`,
    'cannot-write': ({ path, cause }) => `Cannot write ${path}: ${say(cause)}`,
    'lines-skipped': (lines) =>
      `Skipped ${count(lines.count, { one: '# line', other: '# lines' })}: not UTF-8 JSON, or over 32 MB`,
    'cannot-follow': ({ cause }) => `Cannot be followed: ${say(cause)}`,
    'too-many-sessions': ({ most }) => `Over ${number(most)} recent sessions; only the newest are followed`,
    'out-of-watches': () => 'The system has no file watches left, so this folder is polled',
    'monitor-stopped': ({ cause }) => `Stopped watching, and needs a restart: ${say(cause)}`,
    'service-failed': ({ cause }) => `Something failed in the background: ${say(cause)}`,
    'app-name': () => 'Agent Island',
  } satisfies Sentences<CommonMessages>,
});
