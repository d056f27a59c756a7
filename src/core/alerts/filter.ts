import type { Session } from '../snapshot.ts';
import { placeText } from './place.ts';

/** Letter case, accents and full-width forms make no difference. */
const comparable = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

/** Passes a session whose title, place, branch or agent holds every word typed. `moreOf` adds text to look in. */
export function filterBy(
  typed: string,
  moreOf: (session: Session) => string = () => '',
): (session: Session) => boolean {
  const wanted = comparable(typed).split(/\s+/).filter(Boolean);
  if (wanted.length === 0) return () => true;
  return (session) => {
    const { title, branch, provider } = session;
    const text = comparable([title, placeText(session), branch, provider, moreOf(session)].join('\n'));
    return wanted.every((word) => text.includes(word));
  };
}
