import type { RunRow } from '../../core/auto-resume/board.ts';
import { refusalOf } from '../../core/auto-resume/describe.ts';
import { parseChoices } from '../../core/auto-resume/trigger.ts';
import type { Message } from '../../core/messages/message.ts';
import type { Session } from '../../core/snapshot.ts';
import { isSuspended } from '../../system/processes/suspended.ts';
import { jumpTo } from '../jump/jump.ts';
import { canResume } from './resumers.ts';
import type { IfAgreed, Triggers } from './triggers.ts';

/** `unsent` says why nothing went, and what was done instead. */
type Replied = IfAgreed<RunRow> | { unsent: Message; hasJumped: boolean };

interface Reply {
  session: Session;
  message: string;
  agreedTo: string | null;
  /** Puts the text on the clipboard, and says whether it could. */
  copy(text: string): Promise<boolean>;
}

/** A trigger's sentences for these advise exiting the session, which would send no reply. */
function causeForReply(obstacle: RunRow['obstacle']): Message | null {
  if (obstacle === 'open-untypable') return { code: 'reply-not-one-line' };
  if (obstacle === 'not-at-prompt') return { code: 'reply-not-at-prompt' };
  return obstacle?.startsWith('open-') && obstacle !== 'open-unpassable' ? { code: 'reply-no-way-in' } : null;
}

/** Starts a session's next turn. Where no way leads in, it goes there with the text copied. */
export async function reply(triggers: Triggers, { session, message, agreedTo, copy }: Reply): Promise<Replied> {
  parseChoices({ mode: 'after-reset', message });
  let cause = refusalOf(session, canResume(session.provider));
  if (!cause && session.pid !== null && (await isSuspended(session.pid))) cause = { code: 'suspended' };
  if (!cause && session.dialogOpen) cause = { code: 'reply-not-at-prompt' };
  if (!cause) {
    const sent = await triggers.reply(session, message, agreedTo);
    // Half-typed text is there already, and pasting would double it.
    if ('owed' in sent || sent.done.summary.code !== 'run-not-sent' || sent.done.obstacle === 'typing-disturbed')
      return sent;
    cause = causeForReply(sent.done.obstacle) ?? sent.done.summary.cause;
  }
  const isCopied = await copy(message);
  const hasJumped = (await jumpTo(session)).reached !== 'nothing';
  const why: Message = cause.code === 'session-on-host' ? { code: 'reply-on-host', host: cause.host } : cause;
  return { unsent: { code: 'reply-not-sent', cause: why, isCopied, hasJumped }, hasJumped };
}
