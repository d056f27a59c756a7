import type { Session } from '../snapshot.ts';
import { ATTENTIONS, attentionOf } from './attention.ts';

/** ISO times in UTC sort as text, which is many times cheaper than parsing them. */
const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** The order of every list of sessions: requests by the longest wait, then each other kind by the newest. */
export function byUrgency(a: Session, b: Session): number {
  const attention = attentionOf(a);
  return (
    ATTENTIONS.indexOf(attention) - ATTENTIONS.indexOf(attentionOf(b)) ||
    (attention === 'request' ? compare(a.since, b.since) : compare(b.since, a.since)) ||
    compare(a.uid, b.uid)
  );
}
