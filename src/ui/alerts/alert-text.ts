import type { Alert } from '../../core/alerts/alerts.ts';
import type { Session } from '../../core/snapshot.ts';
import { projectOf } from '../../core/snapshot.ts';
import { describeReason } from '../describe.ts';
import type { Words } from '../i18n/words.ts';

const NAMED_SESSIONS = 4;

/**
 * Names the provider, the project and the reason. A title is often the prompt itself, so like
 * a command it appears only with `showDetail`: notifications show on lock screens and phones.
 */
export function alertText(
  words: Words,
  { kind, sessions }: Alert,
  showDetail: boolean,
  now: number,
): { title: string; body: string } {
  const still = kind === 'reminder' ? 'Still waiting · ' : '';
  const place = (session: Session): string =>
    [words.providerName(session.provider), projectOf(session)].filter(Boolean).join(' · ');
  const [only] = sessions;
  if (only && sessions.length === 1) {
    const details = showDetail ? [only.title, only.detail] : [];
    return {
      title: still + describeReason(words, only, now),
      body: [place(only), ...details].filter(Boolean).join('\n'),
    };
  }
  const lines = sessions.slice(0, NAMED_SESSIONS).map((one) => `${place(one)}: ${describeReason(words, one, now)}`);
  if (sessions.length > NAMED_SESSIONS) lines.push(`and ${sessions.length - NAMED_SESSIONS} more`);
  return { title: `${still}${sessions.length} sessions need you`, body: lines.join('\n') };
}
