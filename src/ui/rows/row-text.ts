import { attentionOf, groupOf } from '../../core/alerts/attention.ts';
import { requestGist } from '../../core/answers/request-line.ts';
import { isRequest, type Session, STATE_OF } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import type { Words } from '../i18n/words.ts';
import type { MarkLook } from '../marks.ts';
import { endOf } from './reply.ts';

/** About what two lines of a row hold. */
const REPLY_LENGTH = 96;
export const NEARLY_FULL_PERCENT = 80;

export const isActive = (session: Session): boolean => !['open', 'earlier'].includes(groupOf(session));

/** News keeps its colour after it fades, and loses it once it is seen or needs nobody. */
export function rowLookOf(session: Session): MarkLook {
  const attention = attentionOf(session);
  const isCalm = !isActive(session) || attention === 'will-resume' || attention === 'failed-run';
  return {
    state: isCalm ? 'idle' : STATE_OF[session.reason],
    count: 0,
    dot: attention === 'failed-run',
    asks: attention === 'request',
  };
}

/** What stands beside the reason: the request, the end of the reply, or the step in hand. */
export function gistOf({ app }: Words, session: Session): string | null {
  const { reason, state, detail, lastMessage, sideQuestion, todos } = session;
  if (isRequest(reason)) return requestGist(session);
  if (sideQuestion) return app.row.asks(plainLine(sideQuestion));
  if (state === 'working') return todos?.current ?? detail;
  if (session.dialogOpen && reason === 'done' && detail) return detail;
  // The agent's own message would give the time of the reset a second time.
  if (reason === 'limited' && session.resetsAt !== null) return null;
  return reason === 'done' && lastMessage ? endOf(lastMessage, REPLY_LENGTH) : detail;
}

/** The reply that an open row shows. During a turn, and after one was interrupted, it may be an earlier turn's. */
export const replyOf = ({ state, reason, lastMessage }: Session): string | null =>
  state === 'working' || reason === 'interrupted' ? null : lastMessage;
