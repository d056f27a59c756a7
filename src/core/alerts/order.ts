import { isRequest, type Session, urgency } from '../snapshot.ts';

/** ISO times in UTC sort as text, which is many times cheaper than parsing them. */
const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** The order of every list of sessions. */
export const byUrgency = (a: Session, b: Session): number =>
  urgency(b.state) - urgency(a.state) ||
  Number(isRequest(b.reason)) - Number(isRequest(a.reason)) ||
  Number(b.needsYou) - Number(a.needsYou) ||
  compare(b.since, a.since) ||
  compare(a.uid, b.uid);
