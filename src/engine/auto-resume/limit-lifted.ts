import { isMuted } from '../../core/alerts/mutes.ts';
import { allClearOf, liftedBetween, liftNotices } from '../../core/auto-resume/lifted.ts';
import type { RowChanges } from '../../core/combine.ts';
import type { Session, Snapshot } from '../../core/snapshot.ts';
import { SECOND } from '../../core/time.ts';
import type { Hub } from '../hub.ts';

/** A timer does not count time asleep, so the clock is read this often while a limit lasts. */
const TICK = 5 * SECOND;

/** Says when a usage limit lifts for sessions that no trigger takes up. */
export default function tellLiftedLimits(hub: Hub): () => void {
  const limited = new Map<string, Session>();
  /** The turn that each session was told of. Another session's limit moves the all-clear of the whole account. */
  const told = new Map<string, string>();
  let toldUntil = Date.now();
  let timer: NodeJS.Timeout | undefined;

  function check(): void {
    clearTimeout(timer);
    const { alerts } = hub.settings;
    const sessions = [...limited.values()].filter(({ uid, key }) => told.get(uid) !== key);
    // One notice stands for several sessions, so the muted ones are left out of it here.
    const wanted = sessions.filter((session) => alerts.stalled && !isMuted(session, alerts));
    const now = Date.now();
    const lifted = liftedBetween(wanted, hub.snapshot, toldUntil, now);
    for (const { uid, key } of lifted) told.set(uid, key);
    for (const notice of liftNotices(lifted)) hub.notify(notice);
    toldUntil = now;
    if (sessions.some((session) => (allClearOf(session, hub.snapshot) ?? 0) > now)) timer = setTimeout(check, TICK);
  }

  function hear(_snapshot: Snapshot, { changed, removed }: RowChanges): void {
    for (const uid of [...removed, ...changed.map((session) => session.uid)]) limited.delete(uid);
    for (const uid of removed) told.delete(uid);
    for (const session of changed) if (session.reason === 'limited') limited.set(session.uid, session);
    check();
  }

  hub.on('snapshot', hear);
  hear(hub.snapshot, { changed: hub.snapshot.sessions, removed: [] });
  return () => {
    clearTimeout(timer);
    hub.off('snapshot', hear);
  };
}
