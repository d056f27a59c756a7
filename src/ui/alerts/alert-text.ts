import type { Alert } from '../../core/alerts/alerts.ts';
import { attentionOf } from '../../core/alerts/attention.ts';
import { placeText } from '../../core/alerts/place.ts';
import { pushedDetailOf } from '../../core/alerts/push-request.ts';
import { requestGist } from '../../core/answers/request-line.ts';
import { projectOf, type Session } from '../../core/snapshot.ts';
import { describeReason, worded } from '../describe.ts';
import type { Words } from '../i18n/words.ts';
import { endOf } from '../rows/reply.ts';

const NAMED_SESSIONS = 4;
/** macOS cuts a notification's text soon after this. */
const REPLY_LENGTH = 140;

interface Audience {
  to: 'desktop' | 'phone';
  showDetail: boolean;
}

/** Whether the alert is for a question that did not stop the turn. */
const isAside = ({ sideQuestion, needsYou }: Session): boolean => sideQuestion !== null && !needsYou;

/** What the agent wants or last said. A push leaves this computer, so it gets no reply, diff or plan. */
function detailOf(session: Session, { to }: Audience): string | null {
  if (isAside(session)) return session.sideQuestion;
  if (to === 'phone') return pushedDetailOf(session);
  if (session.reason !== 'done' || !session.lastMessage) return requestGist(session);
  return endOf(session.lastMessage, REPLY_LENGTH);
}

/**
 * Names the agent, the place and the reason. A title is often the prompt itself, so like
 * a command it appears only with `showDetail`: notifications show on lock screens and phones.
 */
export function alertText(
  words: Words,
  { kind, sessions }: Alert,
  audience: Audience,
  now: number,
): { title: string; body: string } {
  const { alerts } = words.app;
  const isBare = audience.to === 'phone' && !audience.showDetail;
  const place = (session: Session): string =>
    [words.providerName(session.provider), isBare ? projectOf(session) : placeText(session)]
      .filter(Boolean)
      .join(' · ');
  const reason = (session: Session): string =>
    isAside(session) ? alerts.sideQuestion : describeReason(words, session, now);
  const titled = (title: string): string => (kind === 'reminder' ? alerts.reminder(title) : title);
  const [first] = sessions;
  if (first && sessions.length === 1) {
    const only = worded(words, first);
    const details = audience.showDetail ? [only.title, detailOf(only, audience)] : [];
    const title = attentionOf(only) === 'failed-run' ? alerts.runFailed : reason(only);
    return { title: titled(title), body: [place(only), ...details].filter(Boolean).join('\n') };
  }
  const lines = sessions.slice(0, NAMED_SESSIONS).map((one) => alerts.line(place(one), reason(one)));
  if (sessions.length > NAMED_SESSIONS) lines.push(words.app.andMore(sessions.length - NAMED_SESSIONS));
  return { title: titled(alerts.several(sessions.length)), body: lines.join('\n') };
}
