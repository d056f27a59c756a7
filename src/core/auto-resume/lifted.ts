import type { Notice } from '../alerts/alerts.ts';
import { projectOf, type Session, type Snapshot } from '../snapshot.ts';
import { continuesByItself, gaugesOf, limitResetOf } from './schedule.ts';

const PROJECTS_NAMED = 4;

/** When a limited session can go on: once its own limit has lifted, and no other window of its account is spent. */
export function allClearOf(session: Session, snapshot: Pick<Snapshot, 'sources'>): number | null {
  const reset = limitResetOf(session);
  if (reset === null) return null;
  const spent = gaugesOf(session.source, snapshot).filter(({ usedPercent }) => usedPercent >= 100);
  return Math.max(reset, ...spent.map(({ resetsAt }) => Date.parse(resetsAt)));
}

/**
 * Those of the limited sessions whose limits lifted after `from` and by `now`, and which wait for the user. One that
 * a trigger takes up will have its run's notice.
 */
export const liftedBetween = (
  limited: Session[],
  snapshot: Pick<Snapshot, 'sources'>,
  from: number,
  now: number,
): Session[] =>
  limited.filter((session) => {
    const clearAt = allClearOf(session, snapshot) ?? 0;
    const goesOn = session.movedTo || session.trigger?.resumesAt || continuesByItself(session);
    return clearAt > from && clearAt <= now && !goesOn;
  });

/** One for each account. */
export function liftNotices(lifted: Session[]): Notice[] {
  return [...new Set(lifted.map(({ source }) => source))].flatMap((source) => {
    const own = lifted.filter((session) => session.source === source);
    const projects = [...new Set(own.map(projectOf))].filter(Boolean).slice(0, PROJECTS_NAMED);
    return own.slice(0, 1).map((session) => ({
      title: { code: 'limit-lifted', provider: session.provider },
      body: { code: 'sessions-can-go-on', count: own.length, projects },
      session,
    }));
  });
}
