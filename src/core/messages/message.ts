import type { AnswerMessages } from './answers.ts';
import type { AppMessages } from './app.ts';
import type { AutoResumeMessages } from './auto-resume.ts';
import type { CommonMessages } from './common.ts';
import type { JumpMessages } from './jump.ts';
import type { PlatformMessages } from './platform.ts';
import type { RemoteMessages } from './remote.ts';
import type { ReportMessages } from './report.ts';
import type { SessionMessages } from './sessions.ts';
import type { SettingsMessages } from './settings.ts';

/** Every code, with its parameters. The catalogue in `ui/i18n` has a sentence for each. */
export interface Messages
  extends AnswerMessages,
    AppMessages,
    AutoResumeMessages,
    CommonMessages,
    JumpMessages,
    PlatformMessages,
    RemoteMessages,
    ReportMessages,
    SessionMessages,
    SettingsMessages {}

/** Something to tell the user, as data. Only a view turns it into a sentence. */
export type Message = { [Code in keyof Messages]: { code: Code } & Messages[Code] }[keyof Messages];

/** For a code with no parameters. */
export type Plain = Record<never, never>;

/** Words that are not ours, such as a program's complaint. They are shown as they are. */
export const foreign = (text: string): Message => ({ code: 'foreign', text });

/** An error for the user. The message travels as its cause, which survives a trip between threads. */
export const failure = (message: Message): Error => new Error(message.code, { cause: { told: message } });

const SYSTEM_ERRORS = ['EACCES', 'EPERM', 'ELOOP', 'ENOTDIR', 'ENOENT', 'ENOSPC', 'EDQUOT', 'EROFS'] as const;
export type SystemError = (typeof SYSTEM_ERRORS)[number];

/** What to tell the user about anything that was thrown. */
export function causeOf(error: unknown): Message {
  if (!(error instanceof Error)) return foreign(String(error));
  const told = (error.cause as { told?: Message } | undefined)?.told;
  const errno = SYSTEM_ERRORS.find((code) => code === (error as { code?: unknown }).code);
  return told ?? (errno ? { code: 'system-error', errno } : foreign(error.message));
}
